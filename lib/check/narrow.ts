import { extensionOf, EXTENSIONS } from "../docs/markup.ts";
import { isLookedUp } from "../ecosystems/mod.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../plan/plan.ts";
import type { CheckOptions } from "../machine/options.ts";

function usableInstalls({ installs }: DocumentPlan): Install[] {
  return installs.filter((install) => !install.skip && !isLookedUp(install));
}

function workIn(document: DocumentPlan): number {
  return usableInstalls(document).length +
    document.steps.reduce((sum, step) => sum + step.lines.filter((line) => !line.skip).length, 0);
}

/** There is nothing to run only because the run was narrowed, so that verifying nothing is right. */
export function isEmptyPart(plans: readonly RepositoryPlan[]): boolean {
  const documents = plans.flatMap((plan) => plan.documents);
  const selected = documents.filter(({ selected }) => selected);
  const aside = documents.filter(({ setAside }) => setAside);
  return selected.length === 0 ? aside.length > 0 : !selected.some(workIn) && aside.some(workIn);
}

function keeping(
  plan: RepositoryPlan,
  keep: (document: DocumentPlan) => boolean,
  setAside: DocumentPlan["setAside"],
): RepositoryPlan {
  const documents = plan.documents.map((one) =>
    !one.selected || keep(one) ? one : { ...one, selected: false, setAside }
  );
  return { ...plan, documents };
}

/**
 * The documents that some changed files affect: those that changed, or all if anything else did, or the install that
 * they start from. `before` is the plan without the changes.
 */
export function affectedBy(plan: RepositoryPlan, changed: readonly string[], before: RepositoryPlan): RepositoryPlan {
  const sourcesOf = ({ document }: DocumentPlan) => [document.path, ...document.blocks.map((block) => block.doc)];
  // A source file that a page shows is still the program's.
  const included = plan.documents.flatMap(sourcesOf).filter((path) => EXTENSIONS.includes(extensionOf(path)));
  const documentation = new Set([...plan.documents.map(({ document }) => document.path), ...included]);
  if (changed.some((path) => !documentation.has(path)) || sharedInstalls(plan) !== sharedInstalls(before)) return plan;
  const touched = new Set(changed);
  return keeping(
    plan,
    (document) => [...sourcesOf(document), ...document.continues?.pages ?? []].some((path) => touched.has(path)),
    "unchanged",
  );
}

/** What the first document with installs runs for them. */
function sharedInstalls({ documents }: RepositoryPlan): string {
  const installs = documents.map(usableInstalls).find((own) => own.length > 0) ?? [];
  return JSON.stringify(installs.map(({ packages, lines }) => [packages, lines.map(({ run }) => run)]));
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
  const dealt = [...shards].map(([{ document, installs, steps }, index]) =>
    JSON.stringify([index, document.path, [...installs, ...steps].flatMap(({ lines }) => lines.map(({ run }) => run))])
  ).sort().join();
  const deal = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(dealt)), 0, 8).toHex();
  return plans.map((plan) => ({
    ...keeping(plan, (document) => shards.get(document) === shard.index, "other-shard"),
    deal,
  }));
}
