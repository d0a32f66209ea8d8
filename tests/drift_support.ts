import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { checkDrift } from "../lib/check/drift/drift.ts";
import { probeIn } from "../lib/check/drift/probes.ts";
import { DEFAULT_OPTIONS } from "../lib/machine/options.ts";
import { planPaths } from "../lib/check/plan_paths.ts";
import { openSession } from "../lib/session/open.ts";
import { openRuntime } from "../runtimes/mod.ts";

/** The program of tests/fixtures/parsers, as scripts/setup/parsers.sh built it with one parser. */
export function shelf(parser) {
  const tools = Deno.env.get("KIBBLE_TOOLS");
  assert.ok(tools, "KIBBLE_TOOLS is not set; run this test with scripts/test");
  return join(tools, "parsers", parser, "shelf");
}

/** The programs under test are our own, so they run on the host. */
export async function withHostSession(use) {
  const runtime = await openRuntime({ choice: "host", allowFallback: false });
  try {
    const from = await runtime.ensureImage({ name: "host", pull: "never", useCredentials: false });
    const session = await openSession(runtime, { from, network: true, secrets: {} });
    try {
      return await use(session);
    } finally {
      await session.close();
    }
  } finally {
    await runtime.close();
  }
}

/** Plans a folder of these files, which are all executable. */
export async function withPlan(files, use) {
  const root = await Deno.makeTempDir();
  try {
    for (const [path, text] of Object.entries(files)) {
      await Deno.mkdir(dirname(join(root, path)), { recursive: true });
      await Deno.writeTextFile(join(root, path), text, { mode: 0o755 });
    }
    const { plans, errors } = await planPaths([root], DEFAULT_OPTIONS);
    assert.deepEqual(errors, []);
    return await use(plans[0], root);
  } finally {
    await Deno.remove(root, { recursive: true });
  }
}

/** Each of `binaries` is an absolute path, or one of the files. */
export function drift(files, binaries) {
  return withPlan(files, (plan, root) =>
    withHostSession(async (session) => {
      const paths = binaries.map((binary) => binary.startsWith("/") ? binary : join(root, binary));
      const [flags, coverage] = await checkDrift(plan, paths, probeIn(() => Promise.resolve(session)), {
        flags: true,
        coverage: true,
      });
      return { flags, coverage };
    }));
}

/** Checks a README in which `⚑` stands before each word that must be reported, and nothing else may be. */
export async function assertMarkedDrift(marked, binaries, files = {}) {
  const expected = marked.split("\n").flatMap((text, index) => {
    const word = /⚑([\w–-]+)/.exec(text)?.[1];
    return word ? [`${index + 1} ${word}`] : [];
  });
  const checks = await drift({ "README.md": marked.replaceAll("⚑", ""), ...files }, binaries);
  assert.deepEqual(checks.flags.findings.map(({ line, subject }) => `${line} ${subject.name}`), expected);
  return checks;
}

export function fenced(language, ...lines) {
  return ["```" + language, ...lines, "```", ""].join("\n");
}
