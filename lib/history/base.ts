import { createHash } from "node:crypto";
import { join, relative } from "node:path";
import { planPaths } from "../check/plan_paths.ts";
import { checkPlans } from "../check/run.ts";
import { isInstall, linesOf } from "../judge/outcome.ts";
import { type Check, isAlarm, type Report } from "../judge/result.ts";
import { Answers } from "../machine/cache/answers.ts";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { mergeBase } from "../repo/changes.ts";
import { entryAt } from "../repo/disk.ts";
import { earlierNames, withTreeAt } from "../repo/history.ts";
import { VERSION } from "../version.ts";
import { brokenSinceBase, compareWithBase } from "./compare.ts";

/** For `--base`: the report with each finding marked as this change's doing, or as there before it. */
export async function againstBase(
  report: Report,
  plans: readonly RepositoryPlan[],
  ref: string,
  options: CheckOptions,
  hooks: Hooks,
): Promise<Report> {
  let { checks, warnings } = report;
  const fixedSinceBase: string[] = [];
  for (const plan of plans) {
    const root = relative(Deno.cwd(), plan.repository.root).replaceAll("\\", "/");
    const now = checks.filter((check) => check.root === root);
    const commit = await mergeBase(plan.repository.root, ref);
    const renamed = await earlierNames(plan.repository, commit);
    const nameThen = (doc: string) => renamed.get(doc) ?? doc;
    const base = await checksAt(commit, plan, now, nameThen, options, hooks);
    const unbuilt = base.find(({ kind, status }) => status === "ERROR" || isInstall(kind) && status === "FAIL");
    if (unbuilt) {
      warnings = [...warnings, `the base does not build, so what needs it is judged as usual: ${unbuilt.detail}`];
    }
    const comparison = { now, base, nameThen };
    const doubted = new Set(
      brokenSinceBase(comparison).filter(({ result }) => result.status !== "FAIL").map(({ check }) => check.doc),
    );
    const documents = plan.documents.map((page) => ({ ...page, selected: doubted.has(page.document.path) }));
    const again = doubted.size === 0 ? [] : (await checkPlans([{ ...plan, documents }], options, hooks)).checks;
    const compared = compareWithBase(comparison, again);
    checks = checks.map((check) => compared.checks[now.indexOf(check)] ?? check);
    fixedSinceBase.push(...compared.fixed.map(({ doc, cmd }) => `${doc}: ${cmd}`));
  }
  return { ...report, checks, warnings, fixedSinceBase };
}

/** Runs at the base only the pages on which something did not pass. With none, nothing is built. */
function checksAt(
  commit: string,
  { repository }: RepositoryPlan,
  now: readonly Check[],
  nameThen: (doc: string) => string,
  options: CheckOptions,
  hooks: Hooks,
): Promise<readonly Check[]> {
  const lines = now.flatMap(linesOf);
  const troubled = new Set([
    ...now.flatMap(({ doc, findings }) => findings.flatMap((finding) => [doc, finding.doc])),
    ...lines.filter(({ result }) => isAlarm(result.status) || result.status === "SKIP" && result.code).map((
      { check },
    ) => check.doc),
  ].flatMap((doc) => doc ? nameThen(doc) : []));
  const unrun = lines.filter(({ result }) =>
    result.status === "SKIP" && result.code === undefined && !result.reason?.startsWith("depends-on")
  );
  if (troubled.size + unrun.length === 0) return Promise.resolve([]);
  return withTreeAt(repository, commit, async (root) => {
    const whole = { ...options, shard: undefined, changedSince: undefined, stopOnFirstFail: false };
    const docs = new Set([...troubled, ...unrun.map(({ check }) => nameThen(check.doc ?? ""))]);
    const paths = [...docs].map((doc) => join(root, doc)).filter((path) => entryAt(path)?.isFile);
    if (paths.length === 0) return [];
    const { plans: [plan], errors } = await planPaths(paths, whole);
    if (!plan) return errors;
    // A line that is now left out calls for a run only if the base would have run it.
    const leftOut = new Set(unrun.map(({ check, result }) => `${nameThen(check.doc ?? "")} ${result.cmd}`));
    const documents = plan.documents.map((page) => {
      const { path } = page.document;
      const ranMore = page.steps.some(({ lines }) =>
        lines.some(({ skip, command }) => !skip && leftOut.has(`${path} ${command.text}`))
      );
      return { ...page, selected: page.selected && (troubled.has(path) || ranMore) };
    });
    const pages = documents.filter(({ selected }) => selected).map(({ document }) => document.path);
    if (pages.length === 0) return [];
    const check = async () => (await checkPlans([{ ...plan, documents }], whole, hooks)).checks;
    return options.cache
      ? await cachedChecks(commit, JSON.stringify([repository.name, pages]), whole, check)
      : await check();
  });
}

/** The results of a run with secrets are never cached, nor are those that an outage may have spoilt. */
async function cachedChecks(
  commit: string,
  question: string,
  options: CheckOptions,
  check: () => Promise<readonly Check[]>,
): Promise<readonly Check[]> {
  if (Object.keys(options.secrets).length > 0) return await check();
  const scope = JSON.stringify([VERSION, { ...options, outputs: undefined }]);
  const answers = new Answers(`base-${commit}`, createHash("sha256").update(scope).digest("hex"));
  const isLasting = (checks: readonly Check[]) =>
    checks.every(({ status }) => status !== "ERROR" && status !== "TIMEOUT") &&
    (options.network === "none" || checks.flatMap(linesOf).every(({ result }) => result.reason !== "network"));
  const checks = await answers.recall(question, check, isLasting);
  await answers.save().catch(() => {});
  return checks;
}
