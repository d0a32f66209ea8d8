import { MARKDOWN } from "../docs/markup.ts";
import { readDocument } from "../docs/read.ts";
import { selectDocuments } from "../docs/select.ts";
import type { Check } from "../judge/result.ts";
import { narrowToLanguages } from "../plan/languages/narrow.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import { changedFiles, earlierTexts } from "../repo/changes.ts";
import { openTargets } from "../repo/open.ts";
import type { Target } from "../repo/repository.ts";
import { errorCheck } from "./errors.ts";
import { affectedBy, shardOf } from "./narrow.ts";
import type { CheckOptions } from "../machine/options.ts";
import { isOutput } from "../machine/outputs.ts";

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
      const plan = await planTarget(target, options);
      plans.push(
        options.changedSince === undefined ? plan : await changedPart(plan, target, options.changedSince, options),
      );
    } catch (error) {
      errors.push(
        errorCheck(error, { repo: "problem" in target ? target.name : target.repository.name, kind: "repository" }),
      );
    }
  }
  return { plans: options.shard ? await shardOf(plans, options.shard) : plans, errors };
}

async function planTarget(target: Target, { languages }: CheckOptions): Promise<RepositoryPlan> {
  const choices = [];
  const { selections, leftOut } = selectDocuments(target);
  for (const { path, ...choice } of selections) {
    choices.push({ ...choice, document: await readDocument(path, target.repository.read) });
  }
  const plan = { ...planRepository(target.repository, choices), leftOut };
  return languages ? narrowToLanguages(plan, languages) : plan;
}

async function changedPart(
  plan: RepositoryPlan,
  target: Target,
  ref: string,
  options: CheckOptions,
): Promise<RepositoryPlan> {
  const { repository } = target;
  const changed = (await changedFiles(repository, ref)).filter((path) => !isOutput(repository.root, path, options));
  const lenders = plan.documents.filter(({ installs }, index) => index === 0 || installs.length > 0)
    .map(({ document }) => document.path).filter((path) => changed.includes(path));
  if (lenders.length === 0) return affectedBy(plan, changed, plan);
  const earlier = await earlierTexts(repository, ref, lenders);
  const read = (path: string) => earlier.get(path) ?? repository.read(path);
  return affectedBy(plan, changed, await planTarget({ ...target, repository: { ...repository, read } }, options));
}
