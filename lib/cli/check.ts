import { resolve } from "node:path";
import type { CheckOptions } from "../machine/options.ts";
import { planPaths } from "../check/plan_paths.ts";
import { checkPaths } from "../check/run.ts";
import type { Coverage } from "../baseline/baseline.ts";
import type { Report } from "../judge/result.ts";
import { checkOptions, rerunFlags, unsetVariableWarnings } from "./flags/check.ts";
import { pathsOf } from "./command.ts";
import { type Arguments, UsageError } from "./flags/flag.ts";
import { say } from "./output.ts";
import { showProgress } from "./progress.ts";
import { preparePublishing, publish } from "./publish.ts";
import { DIFF, FIX, HINT } from "./flags/repair.ts";
import { BASE, VERBOSE } from "./flags/report.ts";
import { interruptibly } from "./signals.ts";
import type { Progress } from "../machine/progress.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { mergeBase } from "../repo/changes.ts";

/** What `kibble` does when no mode is chosen. */
export async function checkAndReport(args: Arguments): Promise<number> {
  const paths = pathsOf(args);
  const chosen = checkOptions(args);
  const publishing = await preparePublishing(args);
  const options = { ...chosen, outputs: publishing.outputs };
  return await interruptibly(async (signal) => {
    const showsDocuments = publishing.files.some(({ format }) => format.showsDocuments);
    const repairs = args.get(FIX) || args.get(DIFF);
    const base = args.get(BASE);
    const plans = showsDocuments || repairs || base ? (await planPaths(paths, options)).plans : [];
    if (base) await requireBase(plans, base);
    let report = await checkWithProgress(paths, options, args, signal);
    if (base && !signal.aborted) {
      const { againstBase } = await import("../history/base.ts");
      const display = showProgress({ verbose: args.get(VERBOSE) ?? false, signal });
      const progress: Progress = (event) => display.progress({ ...event, task: `${event.task}, against the base` });
      report = await againstBase(report, plans, base, options, { progress, signal }).finally(() => display.close());
    }
    if (repairs && !signal.aborted) {
      report = await (await import("./repair.ts")).repair(report, { args, plans, options, signal });
    }
    if (args.get(HINT) && !signal.aborted) report = await withHints(report, options, signal);
    const coverage = coverageOf(paths, options, report);
    const run = { ...report.run, narrowed: coverage === "lines" || undefined };
    return await publish({ ...report, run }, publishing, { plans, coverage, rerunFlags: rerunFlags(args) });
  });
}

async function requireBase(plans: readonly RepositoryPlan[], ref: string): Promise<void> {
  for (const { repository: { root, name, identity } } of plans) {
    if (!identity.inGit) throw new UsageError(`--base needs git history, and ${name} has none; run it in a clone`);
    await mergeBase(root, ref).catch((problem) => Promise.reject(new UsageError(`--base: ${problem.message}`)));
  }
}

export async function checkWithProgress(
  paths: readonly string[],
  options: CheckOptions,
  args: Arguments,
  signal: AbortSignal,
): Promise<Report> {
  const display = showProgress({ verbose: args.get(VERBOSE) ?? false, signal });
  try {
    const report = await checkPaths(paths, options, { progress: display.progress, signal });
    return { ...report, warnings: [...unsetVariableWarnings(args), ...report.warnings] };
  } finally {
    await display.close();
  }
}

async function withHints(report: Report, options: CheckOptions, signal: AbortSignal): Promise<Report> {
  const { addHints } = await import("../advisor/hint.ts");
  const hinted = await addHints(report, { env: Deno.env.toObject(), secrets: Object.values(options.secrets), signal });
  if (hinted.trouble) await say(hinted.trouble);
  return hinted.report;
}

function coverageOf(paths: readonly string[], options: CheckOptions, report: Report): Coverage {
  const { only, languages, examples, stopOnFirstFail, shard, changedSince } = options;
  if (only || languages || !examples || stopOnFirstFail || paths.some((path) => /:\d+$/.test(path))) return "lines";
  const roots = new Set(report.checks.map(({ root = "" }) => resolve(root)));
  return !shard && !changedSince && paths.every((path) => roots.has(resolve(path))) ? "repositories" : "documents";
}
