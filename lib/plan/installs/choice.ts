/** Which install a page's session starts from. */
import { posix } from "node:path";
import { programOf } from "../../ecosystems/roles.ts";
import type { DocumentPlan, Install, RepositoryPlan } from "../plan.ts";

export interface Candidate {
  readonly install: Install;
  readonly document: DocumentPlan;
}

/** What an install that passed has made. */
interface Made {
  readonly programs: readonly string[];
}

/**
 * The first install that passes and provides the document's tool: one of its own, or else the README's, or any.
 * `resultOf` is asked only as far as need be, since each answer costs an install.
 */
export async function firstToProvide<Result extends Made>(
  plan: RepositoryPlan,
  document: DocumentPlan,
  usable: readonly Candidate[],
  resultOf: (candidate: Candidate) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  const isOwn = (candidate: Candidate) => candidate.document === document;
  let firstPassing: Result | undefined;
  for (const candidate of [...usable.filter(isOwn), ...usable.filter((candidate) => !isOwn(candidate))]) {
    const isNear = isOwn(candidate) || candidate.document === plan.documents[0];
    // Past the README, look further only while there is nothing at all.
    if (firstPassing && !isNear) break;
    const result = await resultOf(candidate);
    if (result && provides(plan, document, result)) return result;
    // Another page may only build a package, and this page never promised that to be enough.
    if (isNear) firstPassing ??= result;
  }
  return firstPassing;
}

export function provides(plan: RepositoryPlan, document: DocumentPlan, { programs }: Made): boolean {
  const called = document.steps.flatMap((step) => step.lines).flatMap(({ command }) => command.calls.map(programOf));
  const needed = called.filter((name) => plan.binaries.includes(name));
  if (needed.length > 0) return programs.some((path) => needed.includes(posix.basename(path)));
  return programs.length > 0 || plan.repository.manifests.every((manifest) => manifest.binaries.length === 0);
}

/** The reader of such an install has the program, and no copy of the repository. */
export function isPackage(install: Install | undefined): boolean {
  return install !== undefined && install.kind !== "git-clone" &&
    (install.kind !== "checkout-build" || install.undocumented === true);
}
