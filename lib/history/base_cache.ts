import { createHash } from "node:crypto";
import { linesOf } from "../judge/outcome.ts";
import type { Check } from "../judge/result.ts";
import { Answers } from "../machine/cache/answers.ts";
import { type Hooks, RunContext } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import { VERSION } from "../version.ts";

/**
 * The base's results, kept by commit, options and the ids of the images that they came from. Those of a run with
 * secrets are never kept, nor are those that an outage or an interrupt may have spoilt.
 */
export async function cachedChecks(
  commit: string,
  question: string,
  options: CheckOptions,
  hooks: Hooks,
  check: () => Promise<readonly Check[]>,
): Promise<readonly Check[]> {
  if (Object.keys(options.secrets).length > 0) return await check();
  const scope = JSON.stringify([VERSION, { ...options, outputs: undefined }]);
  const answers = new Answers(`base-${commit}`, createHash("sha256").update(scope).digest("hex"));
  let running: Promise<readonly Check[]> | undefined;
  const checkOnce = () => running ??= check();
  // Only a run tells which images the base uses, so their names are an answer too.
  const names = await answers.recall(
    `images of ${question}`,
    async () => [...new Set((await checkOnce()).flatMap(({ image }) => image ?? []))].sort(),
  );
  const ids = await imageIds(names, options).catch(() => undefined);
  if (!ids) return await checkOnce();
  const checks = await answers.recall(JSON.stringify([question, ids]), checkOnce);
  if (!hooks.signal?.aborted && isLasting(checks, options)) await answers.save().catch(() => {});
  return checks;
}

/** Rejects if an image is not on this machine: looking at the cache pulls nothing. */
async function imageIds(names: readonly string[], options: CheckOptions): Promise<string[]> {
  const run = new RunContext({ ...options, pull: "never" }, {});
  return await Promise.all(names.map(async (name) => (await run.imageNamed(name, true)).id)).finally(() => run.close());
}

function isLasting(checks: readonly Check[], { network }: CheckOptions): boolean {
  return checks.every(({ status }) => status !== "ERROR" && status !== "TIMEOUT") &&
    (network === "none" || checks.flatMap(linesOf).every(({ result }) => result.reason !== "network"));
}
