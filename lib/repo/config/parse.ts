import type { z } from "zod";
import { Problem } from "../../problem.ts";
import { type Config, CONFIG_FILES, DEFAULT_CONFIG } from "./config.ts";
import { configSchema } from "./schema.ts";
import { CONFIG_BYTES, configTooLarge } from "../limits.ts";
import { readYaml } from "./yaml.ts";

/** Throws a Problem at the first line that is wrong. This module loads zod and yaml, so import it lazily. */
export function parseConfig(text: string, doc: string = CONFIG_FILES[0]): Config {
  if (new TextEncoder().encode(text).length > CONFIG_BYTES) throw configTooLarge(doc);
  const yaml = readYaml(text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), doc);
  const { data, error } = configSchema.safeParse(yaml.value);
  if (error) {
    // A misspelt key also causes other complaints about its rule, so it goes first.
    const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
    const path = pathOf(issue);
    throw new Problem("bad-config", `${describe(path)} ${issue.message}`, { doc, line: yaml.lineOf(path) });
  }
  const examples = data?.examples ?? DEFAULT_CONFIG.examples;
  const { source, strict, baseline, minVerified, services } = data ?? {};
  return {
    version: 1,
    ...Object.fromEntries(
      Object.entries({ source, strict, baseline, minVerified, services }).filter(([, value]) => value !== undefined),
    ),
    images: data?.images ?? {},
    examples: {
      ...examples,
      disable: examples.disable || data?.disable === true,
      steps: examples.steps.map((rule, index) => ({
        // Only a background line is waited for.
        ...(rule.readyLog !== undefined && { background: true }),
        ...rule,
        line: yaml.lineOf(["examples", "steps", index]),
      })),
    },
  };
}

function pathOf(issue: z.core.$ZodIssue): PropertyKey[] {
  return issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
}

function describe(path: readonly PropertyKey[]): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return /^[\w-]{1,60}$/.test(String(step)) ? `.${String(step)}` : `[${JSON.stringify(String(step).slice(0, 60))}]`;
  });
  return steps.join("").replace(/^\./, "") || "The file";
}
