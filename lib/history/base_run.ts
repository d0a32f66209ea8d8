/** Runs at the base commit only the pages that can explain what did not pass today. */
import { join } from "node:path";
import { errorCheck } from "../check/errors.ts";
import { planPaths } from "../check/plan_paths.ts";
import { checkPlans } from "../check/run.ts";
import { linesOf } from "../judge/outcome.ts";
import type { Check } from "../judge/result.ts";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import { remembered } from "../remembered.ts";
import { entryAt } from "../repo/disk.ts";
import { withTreeAt } from "../repo/history.ts";
import { cachedChecks } from "./base_cache.ts";

export interface BaseRun {
  readonly commit: string;
  readonly plan: RepositoryPlan;
  readonly now: readonly Check[];
  /** The name that a document had at the base. */
  nameThen(doc: string): string;
  readonly options: CheckOptions;
  readonly hooks: Hooks;
}

/** Something that did not pass today. */
interface Doubt {
  /** The page that was followed, or the file that holds the line. */
  readonly doc: string;
  readonly cmd?: string;
  /** It did not run, so the base matters only if it would have run there. */
  readonly unrun?: boolean;
  /** It needs a skipped line. That line has a doubt of its own, unless the page has changed. */
  readonly inherited?: boolean;
}

/** With nothing in doubt, nothing is built. A base that cannot be read gives an ERROR check. */
export async function checksAtBase(run: BaseRun): Promise<readonly Check[]> {
  const { commit, plan: { repository }, hooks } = run;
  const doubts = run.now.flatMap(doubtsIn);
  if (doubts.length === 0) return [];
  const options = { ...run.options, shard: undefined, changedSince: undefined };
  return await withTreeAt(repository, commit, async (root) => {
    const { plans: [plan], errors } = await planAt(root, doubts, { ...run, options });
    // A base with no documents has nothing to compare.
    if (!plan) return errors.filter(({ findings }) => findings[0]?.reason !== "no-documents");
    const documents = plan.documents.map((page) => ({
      ...page,
      selected: page.selected && doubts.some((doubt) => explains(page, doubt, plan, run)),
    }));
    const pages = documents.filter(({ selected }) => selected).map(({ document }) => document.path);
    if (pages.length === 0) return [];
    const check = async () => (await checkPlans([{ ...plan, documents }], options, hooks)).checks;
    return options.cache
      ? await cachedChecks(commit, JSON.stringify([repository.name, pages]), options, hooks, check)
      : await check();
  }).catch((error) => [errorCheck(error, { repo: repository.name, kind: "repository" })]);
}

function doubtsIn(check: Check): Doubt[] {
  const ofFindings = check.findings.filter(({ status }) => status !== "ERROR").flatMap(({ doc, cmd }) =>
    [check.doc ?? [], doc ?? []].flat().map((doc) => ({ doc, cmd }))
  );
  const ofLines = linesOf(check).flatMap(({ result: { status, reason, code, cmd } }): Doubt[] => {
    const { doc } = check;
    if (!doc || status === "PASS" || status === "ERROR") return [];
    if (reason === "not-selected" || reason === "depends-on-failed") return [];
    const inherited = reason === "depends-on-skipped";
    return [{ doc, cmd, unrun: inherited || status === "SKIP" && code === undefined, inherited }];
  });
  return [...ofFindings, ...ofLines];
}

/** Plans the whole tree, unless today's run found its pages or manifests only because the user named them. */
async function planAt(root: string, doubts: readonly Doubt[], run: BaseRun): ReturnType<typeof planPaths> {
  const exists = (path: string) => entryAt(join(root, path))?.isFile;
  const doubted = new Set(doubts.map(({ doc }) => doc));
  const pages = run.plan.documents.map(({ document }) => document.path).filter((doc) => doubted.has(doc))
    .map(run.nameThen).filter(exists);
  const whole = await planPaths([root], run.options);
  const [plan] = whole.plans;
  const found = new Set([
    ...plan?.documents.map(({ document }) => document.path) ?? [],
    ...plan?.repository.manifests.map(({ path }) => path) ?? [],
  ]);
  const manifests = run.plan.repository.manifests.map(({ path }) => path).filter(exists);
  if (pages.length === 0 || [...pages, ...manifests].every((path) => found.has(path))) return whole;
  return await planPaths(pages.map((page) => join(root, page)), run.options);
}

function explains(page: DocumentPlan, doubt: Doubt, base: RepositoryPlan, { plan, nameThen }: BaseRun): boolean {
  const { path } = page.document;
  const isSamePage = path === nameThen(doubt.doc);
  if (isSamePage && !doubt.unrun) return true;
  if (doubt.unrun) {
    const parts = [...page.steps, ...page.installs.filter(({ skip }) => !skip)];
    if (!parts.some(({ lines }) => lines.some(({ skip, command }) => !skip && command.text === doubt.cmd))) {
      return false;
    }
  }
  const [then = "", now = ""] = [textsOf(base).get(path), textsOf(plan).get(isSamePage ? doubt.doc : path)];
  if (isSamePage) return !doubt.inherited || then !== now;
  // The line may have moved from a page that has lost it.
  const start = doubt.cmd?.trim().split("\n")[0];
  return !!start && then !== now && then.split(start).length > now.split(start).length;
}

/** Remembered, since every page is held against every doubt. */
const textsOf = remembered(({ documents, repository }: RepositoryPlan) =>
  new Map(documents.map(({ document: { path } }) => [path, repository.read(path)]))
);
