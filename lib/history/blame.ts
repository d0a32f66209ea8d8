import { diffArrays } from "diff";
import { join } from "node:path";
import { checkPaths } from "../check/run.ts";
import { covers, hasFindingAt, linesOf } from "../judge/outcome.ts";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import { type Commit, earlierNames, firstParents, textAt, withTreeAt } from "../repo/history.ts";
import type { Repository } from "../repo/repository.ts";

/** `unknown`: the commit does not build, or the line was not run there. */
type State = "passes" | "fails" | "unknown" | "absent";

/** What `kibble blame --json` prints. */
export type Blame =
  & { readonly doc: string; readonly line: number; readonly tried: number }
  & (
    | { readonly result: "passes" | "not-run" | "never-passed" }
    | { readonly result: "uncommitted" }
    | {
      readonly result: "found";
      readonly commit: Commit;
      readonly changed: "page" | "code";
      /** Commits just before it that do not build, any of which may be the one. */
      readonly untested: readonly Commit[];
    }
  );

export interface Question {
  readonly repository: Repository;
  readonly doc: string;
  readonly line: number;
  readonly options: CheckOptions;
  readonly hooks: Hooks;
  onTried(commit: Commit, state: State): void;
}

/** Bisects the first-parent history for the commit that broke a line. */
export async function blame(question: Question): Promise<Blame> {
  const { repository, doc, line } = question;
  const commits = await firstParents(repository);
  const states = new Map<number, State>();
  const answer = <Rest>(rest: Rest) => ({ doc, line, tried: states.size, ...rest });
  const stateAt = async (index: number) => {
    question.hooks.signal?.throwIfAborted();
    if (!states.has(index)) {
      states.set(index, await tryCommit(commits[index], question));
      question.onTried(commits[index], states.get(index)!);
    }
    return states.get(index)!;
  };

  const today = await stateIn(repository.root, doc, line, question);
  if (today !== "fails") return answer({ result: today === "passes" ? "passes" : "not-run" } as const);
  // Doubling the step finds a recent break in a few builds, however long the history is.
  let [bad, good, end] = [-1, -1, commits.length];
  for (let step = 1, at = 0; good < 0 && at < end;) {
    const state = await stateAt(at);
    if (state === "passes") good = at;
    else if (state === "fails") bad = at;
    else if (state === "absent") end = at;
    const last = Math.max(-1, ...states.keys().filter((index) => index < end));
    at = state === "absent" || end < commits.length ? Math.ceil((last + end) / 2) : Math.min(at + step, end - 1);
    step *= 2;
    if (states.has(at)) break;
  }
  if (good < 0) return answer({ result: "never-passed" } as const);
  for (;;) {
    const middle = (bad + good) / 2;
    const [at] = Array.from({ length: good - bad - 1 }, (_, offset) => bad + 1 + offset).filter((index) =>
      !states.has(index)
    )
      .sort((one, other) => Math.abs(one - middle) - Math.abs(other - middle));
    if (at === undefined) break;
    const state = await stateAt(at);
    if (state === "passes") good = at;
    else if (state === "fails") bad = at;
  }
  if (bad < 0) return answer({ result: "uncommitted" } as const);
  const [before, after] = [await placeAt(commits[good], question), await placeAt(commits[bad], question)];
  const changed = before?.text === after?.text ? "code" : "page";
  return answer({ result: "found", commit: commits[bad], changed, untested: commits.slice(bad + 1, good) } as const);
}

async function tryCommit(commit: Commit, question: Question): Promise<State> {
  const place = await placeAt(commit, question);
  return place
    ? await withTreeAt(question.repository, commit.id, (root) => stateIn(root, place.doc, place.line, question))
    : "absent";
}

async function stateIn(root: string, doc: string, line: number, { options, hooks }: Question): Promise<State> {
  const { checks } = await checkPaths([`${join(root, doc)}:${line}`], options, hooks);
  const result = checks.flatMap(linesOf).find((placed) => placed.doc === doc && covers(placed.result, line))?.result;
  if (hasFindingAt(checks, doc, line)) return "fails";
  if (result?.status === "PASS") return "passes";
  const isOwnFailure = result?.status === "DRIFT" ||
    result?.code && !result.reason?.startsWith("depends-on") && result.code !== 127;
  return isOwnFailure ? "fails" : "unknown";
}

/** Where the line stood in a commit, with the text around it. An edited line is the one that it replaced. */
async function placeAt(commit: Commit, { repository, doc, line }: Question) {
  const name = (await earlierNames(repository, commit.id)).get(doc) ?? doc;
  const then = (await textAt(repository, commit.id, name))?.split(/\r?\n/);
  if (!then) return undefined;
  const changes = diffArrays(then, repository.read(doc)!.split(/\r?\n/));
  let [old, now] = [0, 0];
  for (const [index, { added, removed, count }] of changes.entries()) {
    if (!removed && now + count >= line) {
      const replaced = added && changes[index - 1]?.removed ? changes[index - 1].count : 0;
      if (added && replaced === 0) return undefined;
      const at = added ? old - replaced + Math.min(replaced, line - now) : old + line - now;
      return { doc: name, line: at, text: then.slice(Math.max(0, at - 4), at + 3).join("\n") };
    }
    if (!added) old += count;
    if (!removed) now += count;
  }
}
