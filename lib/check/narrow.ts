import { extensionOf, EXTENSIONS } from "../docs/markup.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import type { CheckOptions } from "./options.ts";

function workIn({ installs, steps }: DocumentPlan): number {
  return installs.filter((install) => !install.skip && install.kind !== "brew").length +
    steps.reduce((sum, step) => sum + step.lines.filter((line) => !line.skip).length, 0);
}

/** None of the selected documents has anything to run. */
export function isIdle(plan: RepositoryPlan): boolean {
  return plan.documents.every((document) => !document.selected || workIn(document) === 0);
}

function keeping(plan: RepositoryPlan, keep: (document: DocumentPlan) => boolean): RepositoryPlan {
  return {
    ...plan,
    documents: plan.documents.map((document) => ({ ...document, selected: document.selected && keep(document) })),
  };
}

/** The documents that some changed files affect: those that changed, or all if anything else did. */
export function affectedBy(plan: RepositoryPlan, changed: readonly string[]): RepositoryPlan {
  const sourcesOf = ({ document }: DocumentPlan) => [document.path, ...document.blocks.map((block) => block.doc)];
  // A source file that a page shows is still the program's.
  const included = plan.documents.flatMap(sourcesOf).filter((path) => EXTENSIONS.includes(extensionOf(path)));
  const documentation = new Set([...plan.documents.map(({ document }) => document.path), ...included]);
  if (changed.some((path) => !documentation.has(path))) return plan;
  const touched = new Set(changed);
  return keeping(plan, (document) => sourcesOf(document).some((path) => touched.has(path)));
}

/** Deals the documents of all repositories to the shards, the largest first, each to the shard with the least work. */
export async function shardOf(
  plans: readonly RepositoryPlan[],
  shard: NonNullable<CheckOptions["shard"]>,
): Promise<RepositoryPlan[]> {
  const documents = plans.flatMap((plan) => plan.documents).filter((document) => document.selected)
    .map((document) => ({ document, work: workIn(document) })).sort((one, other) => other.work - one.work);
  const loads: number[] = new Array(Math.min(shard.count, documents.length)).fill(0);
  const shards = new Map<DocumentPlan, number>();
  for (const { document, work } of documents) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] += work + 1;
    shards.set(document, lightest + 1);
  }
  const dealt = JSON.stringify([...shards].map(([{ document }, index]) => `${index} ${document.path}`).sort());
  const deal = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(dealt)), 0, 8).toHex();
  return plans.map((plan) => ({ ...keeping(plan, (document) => shards.get(document) === shard.index), deal }));
}
