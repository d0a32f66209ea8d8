import type { StepRule } from "../repo/config.ts";
import type { Repository } from "../repo/repository.ts";
import { type Choice, planDocument } from "./document.ts";
import type { RepositoryPlan } from "./plan.ts";
import { describeProject } from "./project.ts";

/** `choices` has the README first. */
export function planRepository(repository: Repository, choices: readonly Choice[]): RepositoryPlan {
  const project = describeProject(repository, choices[0]?.document);
  const usedRules = new Set<StepRule>();
  const documents = choices.map((choice) => planDocument(choice, project, usedRules));
  const idleRules = repository.config.examples.steps.filter((rule) => !usedRules.has(rule));
  return {
    repository,
    documents,
    binaries: [...project.binaries],
    introduction: project.introduction,
    warnings: [
      ...choices.flatMap(({ document, selected }) => selected ? document.warnings : []),
      ...idleRules.map((rule) => `.kibble.yml:${rule.line}: this step rule matches no documented line`),
    ],
  };
}
