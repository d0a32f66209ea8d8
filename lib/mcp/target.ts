import { resolve } from "node:path";
import { z } from "zod";
import type { CheckOptions } from "../machine/options.ts";
import { planPaths } from "../check/plan_paths.ts";
import type { Check } from "../judge/result.ts";
import { narrowToLanguages } from "../plan/languages/narrow.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import { nearest } from "../repo/nearest.ts";

export const target = z.object({
  path: z.string().default(".").describe(
    "A repository, a folder in it, or a document. Best given as an absolute path.",
  ),
  doc: z.string().optional().describe("Only this document, named as the answers name it, such as docs/usage.md."),
  line: z.int().min(1).optional().describe("Stop after the block that holds this line of the document."),
});
type Target = z.infer<typeof target>;

/** What the command line plans for PATH or DOC:LINE. Throws if `doc` or `line` selects nothing. */
export async function planTarget(
  { path, doc, line }: Target,
  options: CheckOptions,
): Promise<{ plans: RepositoryPlan[]; errors: Check[] }> {
  const planned = await planPaths([path], options);
  if (doc === undefined && line === undefined) return planned;
  const plans = planned.plans.map((plan) => narrow(plan, doc ?? onlyDocument(plan), line))
    .map((plan) => options.languages ? narrowToLanguages(plan, options.languages) : plan);
  return { ...planned, plans };
}

function onlyDocument({ documents }: RepositoryPlan): string {
  const [only, other] = documents.filter(({ selected }) => selected);
  if (!only || other) throw new Error("A line needs its document; pass doc too");
  return only.document.path;
}

/** The repository stays the one that `path` named, which outside git a document's own path would not tell. */
function narrow({ repository, documents }: RepositoryPlan, doc: string, line?: number): RepositoryPlan {
  const isNamed = (path: string) => resolve(repository.root, path) === resolve(repository.root, doc);
  const own = documents.find(({ document }) => isNamed(document.path));
  // An included file runs only as part of a document that includes it.
  const chosen = own ?? documents.find(({ document }) => document.blocks.some((block) => isNamed(block.doc)));
  if (!chosen) {
    const guess = nearest(doc, documents.map(({ document }) => document.path));
    const remedy = guess ? `did you mean ${guess}?` : "to read another file, pass it as path";
    throw new Error(`${doc} is not among the documents of ${repository.name}; ${remedy}`);
  }
  const choices = documents.map((planned) => ({
    document: planned.document,
    selected: planned === chosen,
    upToLine: planned === own ? line : undefined,
  }));
  return planRepository(repository, choices);
}
