import { MARKDOWN } from "../docs/markup.ts";
import { readDocument } from "../docs/read.ts";
import { selectDocuments } from "../docs/select.ts";
import type { Check } from "../judge/result.ts";
import { narrowToLanguages } from "../plan/languages/narrow.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import { changedFiles } from "../repo/changes.ts";
import { openTargets } from "../repo/open.ts";
import type { Target } from "../repo/repository.ts";
import { errorCheck } from "./errors.ts";
import { affectedBy, shardOf } from "./narrow.ts";
import type { CheckOptions } from "./options.ts";

export async function planPaths(
  paths: readonly string[],
  options: CheckOptions,
): Promise<{ plans: RepositoryPlan[]; errors: Check[] }> {
  const plans: RepositoryPlan[] = [];
  const errors: Check[] = [];
  // The usual reader loads while git answers.
  const [targets] = await Promise.all([openTargets(paths), MARKDOWN.load()]);
  for (const target of targets) {
    try {
      if ("problem" in target) throw target.problem;
      const whole = await planTarget(target);
      const plan = options.languages ? narrowToLanguages(whole, options.languages) : whole;
      const { changedSince } = options;
      plans.push(
        changedSince === undefined ? plan : affectedBy(plan, await changedFiles(target.repository, changedSince)),
      );
    } catch (error) {
      errors.push(
        errorCheck(error, { repo: "problem" in target ? target.name : target.repository.name, kind: "repository" }),
      );
    }
  }
  return { plans: options.shard ? await shardOf(plans, options.shard) : plans, errors };
}

async function planTarget(target: Target): Promise<RepositoryPlan> {
  const choices = [];
  for (const { path, ...choice } of selectDocuments(target)) {
    choices.push({ ...choice, document: await readDocument(path, target.repository.read) });
  }
  return planRepository(target.repository, choices);
}
