import { deepStrictEqual } from "node:assert";
import { posix } from "node:path";
import { readDocument } from "../../lib/docs/read.ts";
import type { RepositoryPlan } from "../../lib/plan/plan.ts";
import { planRepository } from "../../lib/plan/repository.ts";
import { DEFAULT_CONFIG } from "../../lib/repo/config/config.ts";
import { parseConfig } from "../../lib/repo/config/parse.ts";
import type { Manifest } from "../../lib/repo/repository.ts";

export interface Around {
  readonly files?: Readonly<Record<string, string>>;
  readonly manifests?: readonly Partial<Manifest>[];
  readonly config?: string;
}

/** Plans the README of a project called `tool`, in memory. */
export async function planReadme(readme: string, around: Around = {}): Promise<RepositoryPlan> {
  const files: Record<string, string> = { ...around.files, "README.md": readme };
  const paths = Object.keys(files);
  const manifest = {
    path: "package.json",
    folder: "",
    toolchain: "node",
    name: "tool",
    binaries: ["tool"],
    scripts: [],
  };
  const repository = {
    name: "tool",
    root: "/tool",
    files: new Set(paths),
    folders: new Set(paths.map(posix.dirname).filter((folder) => folder !== ".")),
    identity: { inGit: true, urls: ["github.com/acme/tool"] },
    manifests: (around.manifests ?? [{}]).map((facts) => ({ ...manifest, ...facts }) as Manifest),
    config: around.config ? parseConfig(around.config) : DEFAULT_CONFIG,
    read: (path: string) => files[path],
  };
  return planRepository(repository, [{ document: await readDocument("README.md", repository.read), selected: true }]);
}

export function fence(text: string, language = "sh"): string {
  return `\n\`\`\`${language}\n${text}\n\`\`\`\n\n`;
}

/** A README as it stands, or a bare command in a block of its own. */
export function asReadme(text: string): string {
  return text.includes("```") ? text : fence(text);
}

/** Tests that each text's last line is skipped for a reason, and that each near miss runs. */
export function testRule(reason: string, cases: { skips: readonly string[]; runs: readonly string[] }): void {
  for (const [texts, expected] of [[cases.skips, reason], [cases.runs, "runs"]] as const) {
    Deno.test(`${reason}: ${expected === reason ? "skipped" : "near misses run"}`, async () => {
      const outcomes = await Promise.all(texts.map(async (text) => {
        const line = (await planReadme(asReadme(text))).documents[0].steps.at(-1)?.lines.at(-1);
        return [text, line ? line.skip?.reason ?? "runs" : "not a command"];
      }));
      deepStrictEqual(outcomes, texts.map((text) => [text, expected]));
    });
  }
}
