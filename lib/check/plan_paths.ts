import { readDocument } from "../docs/read.ts";
import { selectDocuments } from "../docs/select.ts";
import type { Check } from "../judge/result.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import { openTargets } from "../repo/open.ts";
import type { Target } from "../repo/repository.ts";
import { errorCheck } from "./errors.ts";
import type { CheckOptions } from "./options.ts";

export async function planPaths(
  paths: readonly string[],
  _options: CheckOptions,
): Promise<{ plans: RepositoryPlan[]; errors: Check[] }> {
  const plans: RepositoryPlan[] = [];
  const errors: Check[] = [];
  for (const target of await openTargets(paths.length > 0 ? paths : ["."])) {
    try {
      if ("problem" in target) throw target.problem;
      plans.push(await planTarget(target));
    } catch (error) {
      errors.push(
        errorCheck(error, { repo: "problem" in target ? target.name : target.repository.name, kind: "repository" }),
      );
    }
  }
  return { plans, errors };
}

async function planTarget(target: Target): Promise<RepositoryPlan> {
  const choices = [];
  for (const { path, ...choice } of selectDocuments(target)) {
    choices.push({ ...choice, document: await readDocument(path, target.repository.read) });
  }
  return planRepository(target.repository, choices);
}
