import { affectedBy } from "../check/narrow.ts";
import type { CheckOptions } from "../machine/options.ts";
import { planPaths } from "../check/plan_paths.ts";
import { checkPlans } from "../check/run.ts";
import type { Check } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { checkOptions, rerunFlags, unsetVariableWarnings } from "./flags/check.ts";
import { pathsOf } from "./command.ts";
import type { Arguments } from "./flags/flag.ts";
import { say } from "./output.ts";
import { showProgress } from "./progress.ts";
import { preparePublishing, publish, type Publishing } from "./publish.ts";
import { interruptibly } from "./signals.ts";
import { Saves } from "./watch_saves.ts";

const MOST_NAMES = 3;

/** Checks once, and then again what each save affects, until it is interrupted. */
export async function watch(args: Arguments): Promise<number> {
  const paths = pathsOf(args);
  const publishing = await preparePublishing(args);
  const { outputs } = publishing;
  // Without the cache, every save would install again.
  const options = { ...checkOptions(args), cache: true, outputs };
  return await interruptibly(async (signal) => {
    const round = { args, options, publishing, signal };
    const first = await planPaths(paths, options);
    if (first.plans.length === 0) return await checkAndPublish(first, round);
    const saves = new Saves(paths, first.plans.map(({ repository }) => repository), outputs);
    let code = await checkAndPublish(first, round);
    const latest = new Map(first.plans.map((plan) => [plan.repository.root, plan]));
    while (!signal.aborted) {
      await say("watching for changes; Ctrl-C stops");
      const changes = await saves.next(signal);
      if (signal.aborted) break;
      const names = [...changes.values()].flat();
      await say(`changed: ${names.slice(0, MOST_NAMES).join(", ")}${names.length > MOST_NAMES ? " and more" : ""}`);
      const { plans, errors } = await planPaths(paths, options);
      const affected = plans.map((plan) => {
        const { root } = plan.repository;
        const before = latest.get(root) ?? plan;
        latest.set(root, plan);
        return affectedBy(plan, changes.get(root) ?? [], before);
      }).filter(({ documents }) => documents.some(({ selected }) => selected));
      if (affected.length + errors.length > 0) code = await checkAndPublish({ plans: affected, errors }, round);
    }
    return code;
  });
}

async function checkAndPublish(
  { plans, errors }: { plans: RepositoryPlan[]; errors: Check[] },
  { args, options, publishing, signal }: {
    args: Arguments;
    options: CheckOptions;
    publishing: Publishing;
    signal: AbortSignal;
  },
): Promise<number> {
  const display = showProgress({ verbose: publishing.verbose, signal });
  const report = await checkPlans(plans, options, { progress: display.progress, signal }, errors)
    .finally(() => display.close());
  const warnings = [...unsetVariableWarnings(args), ...report.warnings];
  return await publish({ ...report, warnings }, publishing, { plans, coverage: "lines", rerunFlags: rerunFlags(args) });
}
