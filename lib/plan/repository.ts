import type { StepRule } from "../repo/config/config.ts";
import type { Repository } from "../repo/repository.ts";
import { type Choice, planDocument } from "./document.ts";
import type { RepositoryPlan } from "./plan.ts";
import { describeProject } from "./project.ts";
import { isReadable } from "../docs/conventions.ts";
import type { LeftOut } from "../docs/select.ts";
import { withChains } from "./chains.ts";

/** `choices` has the README first. */
export function planRepository(repository: Repository, choices: readonly Choice[]): RepositoryPlan {
  const project = describeProject(repository, choices[0]?.document);
  const usedRules = new Set<StepRule>();
  const documents = withChains(choices.map((choice) => planDocument(choice, project, usedRules)), repository);
  const idleRules = repository.config.examples.steps.filter((rule) => !usedRules.has(rule));
  return {
    repository,
    documents,
    binaries: [...project.binaries],
    introduction: project.introduction,
    warnings: [
      ...choices.flatMap(({ document, selected }) => selected ? document.warnings : []),
      ...[...repository.notUtf8 ?? []].filter(isReadable).map((path) =>
        `${path}:1: it is not UTF-8, so its text may be garbled or lost; save it as UTF-8`
      ),
      ...idleRules.map((rule) => `.kibble.yml:${rule.line}: this step rule matches no documented line`),
    ],
  };
}

/** For a report. Undefined when every page is read. */
export function pagesLeftOut(plans: readonly RepositoryPlan[]): (LeftOut & { repo: string })[] | undefined {
  const pages = plans.flatMap(({ repository, leftOut = [] }) =>
    leftOut.map((page) => ({ repo: repository.name, ...page }))
  );
  return pages.length > 0 ? pages : undefined;
}
