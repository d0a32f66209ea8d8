import type { Check, Report } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { VERSION } from "../version.ts";
import { type Hooks, RunContext, secondsSince } from "../machine/context.ts";
import { isEmptyPart } from "./narrow.ts";
import type { CheckOptions } from "../machine/options.ts";
import { planPaths } from "./plan_paths.ts";
import { checkRepository } from "./repository.ts";
import { pagesLeftOut } from "../plan/repository.ts";

/** Checks the documents at some paths. It never throws: what kibble could not do is an ERROR in the report. */
export async function checkPaths(paths: readonly string[], options: CheckOptions, hooks: Hooks = {}): Promise<Report> {
  const { plans, errors } = await planPaths(paths, options);
  return await checkPlans(plans, options, hooks, errors);
}

export async function checkPlans(
  plans: readonly RepositoryPlan[],
  options: CheckOptions,
  hooks: Hooks = {},
  errors: readonly Check[] = [],
): Promise<Report> {
  const start = performance.now();
  const run = new RunContext(options, hooks);
  const checks = (await Promise.all(plans.map((plan) => checkRepository(plan, run))).finally(() => run.close())).flat();
  const interrupted = hooks.signal?.aborted || undefined;
  return run.mask({
    version: 1,
    run: {
      kibble: VERSION,
      runtime: run.opened?.name ?? "none",
      clean: run.opened?.guarantees.clean ?? true,
      network: run.opened?.guarantees.network === "never" ? "none" : options.network,
      seconds: secondsSince(start),
      phases: run.opened && run.engine.phases.seconds(),
      shard: options.shard && { ...options.shard, deal: plans[0]?.deal },
      empty: isEmptyPart(plans) || undefined,
      interrupted,
    },
    warnings: [...plans.flatMap((plan) => plan.warnings), ...run.warnings],
    leftOut: pagesLeftOut(plans),
    // What an interrupt cut short ends in an error that is nobody's fault.
    checks: [...errors, ...checks.filter((check) => !interrupted || check.status !== "ERROR")],
  });
}
