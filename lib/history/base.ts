import { relative } from "node:path";
import { checkPlans } from "../check/run.ts";
import { isInstall } from "../judge/outcome.ts";
import type { Check, Report } from "../judge/result.ts";
import { type Hooks, secondsSince } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { mergeBase } from "../repo/changes.ts";
import { earlierNames } from "../repo/history.ts";
import { checksAtBase } from "./base_run.ts";
import { brokenOnce, compareWithBase } from "./compare.ts";

/** For `--base`: the report with each finding marked as this change's doing, or as there before it. */
export async function againstBase(
  report: Report,
  plans: readonly RepositoryPlan[],
  ref: string,
  options: CheckOptions,
  hooks: Hooks,
): Promise<Report> {
  const start = performance.now();
  const whole = { ...options, stopOnFirstFail: false };
  let compared = await compareAll(report, plans, ref, whole, hooks);
  if (options.stopOnFirstFail && !hooks.signal?.aborted && hasOnlyOldFailures(compared)) {
    // The run stopped at an old fault, so it has not yet looked at what the change may have broken.
    const unplanned = report.checks.filter(({ root }) => root === undefined);
    const { checks } = await checkPlans(plans, whole, hooks, unplanned);
    compared = await compareAll({ ...report, checks }, plans, ref, whole, hooks);
  }
  const seconds = Math.round(1000 * ((report.run.seconds ?? 0) + secondsSince(start))) / 1000;
  return { ...compared, run: { ...report.run, seconds, interrupted: hooks.signal?.aborted || undefined } };
}

function hasOnlyOldFailures({ checks }: Report): boolean {
  const failures = checks.flatMap(({ findings }) => findings).filter(({ status }) => status === "FAIL");
  return failures.length > 0 && failures.every(({ preexisting }) => preexisting);
}

async function compareAll(
  report: Report,
  plans: readonly RepositoryPlan[],
  ref: string,
  options: CheckOptions,
  hooks: Hooks,
): Promise<Report> {
  const revised = new Map<Check, Check>();
  const warnings = [...report.warnings];
  const fixedSinceBase: string[] = [];
  for (const plan of plans) {
    const root = relative(Deno.cwd(), plan.repository.root).replaceAll("\\", "/");
    const now = report.checks.filter((check) => check.root === root);
    const commit = await mergeBase(plan.repository.root, ref);
    const renamed = await earlierNames(plan.repository, commit);
    const nameThen = (doc: string) => renamed.get(doc) ?? doc;
    const base = await checksAtBase({ commit, plan, now, nameThen, options, hooks });
    const comparison = { now, base, nameThen };
    const doubted = new Set(brokenOnce(comparison).map(({ check }) => check.doc));
    const documents = plan.documents.map((page) => ({ ...page, selected: doubted.has(page.document.path) }));
    const again = doubted.size === 0 ? [] : (await checkPlans([{ ...plan, documents }], options, hooks)).checks;
    if (hooks.signal?.aborted) break;

    const { checks, fixed } = compareWithBase(comparison, again);
    now.forEach((check, index) => revised.set(check, checks[index]));
    fixedSinceBase.push(...fixed.map(({ doc, cmd }) => `${doc}: ${cmd}`));
    const obstacle = whyUnbuilt(base, checks);
    if (obstacle) warnings.push(`the base does not build, so what needs it is judged as usual: ${obstacle}`);
  }
  return { ...report, checks: report.checks.map((check) => revised.get(check) ?? check), warnings, fixedSinceBase };
}

/** An install that still fails in the same way is an old fault like any other, and hides nothing. */
function whyUnbuilt(base: readonly Check[], now: readonly Check[]): string | undefined {
  const stillFails = (kind: Check["kind"]) =>
    now.some((check) => check.kind === kind && check.findings.some(({ preexisting }) => preexisting));
  return base.find(({ kind, status }) =>
    status === "ERROR" || isInstall(kind) && ["FAIL", "SUSPECT", "TIMEOUT"].includes(status) && !stillFails(kind)
  )?.detail;
}
