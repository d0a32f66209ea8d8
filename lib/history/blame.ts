import { join } from "node:path";
import { checkPaths } from "../check/run.ts";
import { covers, linesOf } from "../judge/outcome.ts";
import type { Check, LineResult } from "../judge/result.ts";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import { Problem } from "../problem.ts";
import { changedFiles } from "../repo/changes.ts";
import { type Commit, firstParents, isShallow, withTreeAt } from "../repo/history.ts";
import type { Repository } from "../repo/repository.ts";
import { bisect, type State } from "./bisect.ts";
import { type Place, traceLine } from "./trace_line.ts";

/** What `kibble blame --json` prints. */
export type Blame =
  & { readonly doc: string; readonly line: number; readonly tried: number }
  & (
    | { readonly result: "passes" | "uncommitted" }
    | { readonly result: "not-run"; readonly detail?: string }
    | {
      readonly result: "never-passed";
      /** The commit that added the line. Absent if it is not committed, or a shallow clone ends first. */
      readonly added?: Commit;
      /** How many of the commits tried do not build, or do not run the line. */
      readonly unjudged: number;
      readonly shallow: boolean;
    }
    | {
      readonly result: "found";
      readonly commit: Commit;
      readonly changed: "page" | "code";
      /** Commits just before it that could not be judged, any of which may be the one. */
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
  const states: State[] = [];
  const answer = <const Rest>(rest: Rest) => ({ doc, line, tried: states.length, ...rest });

  const today = await checkLine(repository.root, question, question);
  const state = stateOf(today, question);
  if (state === "passes") return answer({ result: "passes" });
  if (state === "unknown") return answer({ result: "not-run", detail: whyNotRun(today, question) });
  const kind = checkWithFinding(today, question)?.kind;

  const commits = await firstParents(repository);
  const places = await traceLine(repository, doc, line, commits);
  const isClean = (await changedFiles(repository, "HEAD")).length === 0;
  const tryCommit = (index: number, place: Place, page?: string) =>
    withTreeAt(repository, commits[index].id, async (root): Promise<State> => {
      const path = join(root, places[index].doc);
      if (page !== undefined) {
        // The page may be a link, which must not be written through.
        await Deno.remove(path);
        await Deno.writeTextFile(path, page);
      }
      const there = { doc: places[index].doc, line: place.line };
      const checks = await checkLine(root, there, question);
      return kind === "flag-check" || kind === "reference-check"
        ? stateOfCitation(checks, there, kind)
        : stateOf(checks, there);
    }).catch((error): Promise<State> => error instanceof Problem ? Promise.resolve("unknown") : Promise.reject(error));

  const range = await bisect(places.length, async (index) => {
    const state = index === 0 && isClean ? "fails" : await tryCommit(index, places[index]);
    states.push(state);
    question.onTried(commits[index], state);
    return state;
  });
  if (!range) {
    const shallow = places.length === commits.length && await isShallow(repository);
    const unjudged = states.filter((state) => state === "unknown").length;
    return answer({
      result: "never-passed",
      added: shallow ? undefined : commits[places.length - 1],
      unjudged,
      shallow,
    });
  }
  const { bad, good } = range;
  if (bad < 0) return answer({ result: "uncommitted" });
  // Where the page changed, it is at fault unless its earlier text fails on this commit's code too.
  const isPageAtFault = places[good].page !== places[bad].page &&
    await tryCommit(bad, places[good], places[good].page) !== "fails";
  const changed = isPageAtFault ? "page" : "code";
  return answer({ result: "found", commit: commits[bad], changed, untested: commits.slice(bad + 1, good) });
}

type Spot = Pick<Place, "doc" | "line">;

async function checkLine(root: string, { doc, line }: Spot, { options, hooks }: Question): Promise<readonly Check[]> {
  const { checks } = await checkPaths([`${join(root, doc)}:${line}`], options, hooks);
  hooks.signal?.throwIfAborted();
  return checks;
}

/** An ERROR is kibble's trouble, and coverage is reported on a heading that is not at fault. */
function checkWithFinding(checks: readonly Check[], { doc, line }: Spot): Check | undefined {
  return checks.find(({ kind, findings }) =>
    kind !== "doc-coverage" &&
    findings.some((finding) => finding.status !== "ERROR" && finding.doc === doc && covers(finding, line))
  );
}

function resultAt(checks: readonly Check[], { doc, line }: Spot): LineResult | undefined {
  const results = checks.flatMap(linesOf).filter((placed) => placed.doc === doc && covers(placed.result, line))
    .map(({ result }) => result);
  // An install's line is listed among the examples too, where it is left out.
  return results.find(({ code }) => code !== undefined) ?? results[0];
}

function stateOf(checks: readonly Check[], spot: Spot): State {
  if (checkWithFinding(checks, spot)) return "fails";
  const result = resultAt(checks, spot);
  if (result?.status === "PASS") return "passes";
  // A snippet's fault may be reported on a later line of its block.
  if (result && ["FAIL", "SUSPECT", "GAP", "DRIFT"].includes(result.status)) return "fails";
  const isOwnFailure = result?.code && result.code !== 127 && !result.reason?.startsWith("depends-on");
  return isOwnFailure ? "fails" : "unknown";
}

/** A flag or a name that is checked without being run passes where that check was made, and said nothing of it. */
function stateOfCitation(checks: readonly Check[], spot: Spot, kind: Check["kind"]): State {
  if (checkWithFinding(checks, spot)) return "fails";
  const wasChecked = kind === "flag-check"
    ? checks.some((check) => check.kind === kind && check.status !== "SKIP" && check.status !== "ERROR")
    : checks.every(({ status }) => status !== "ERROR");
  return wasChecked ? "passes" : "unknown";
}

function whyNotRun(checks: readonly Check[], spot: Spot): string | undefined {
  return checks.find(({ status }) => status === "ERROR")?.detail ?? resultAt(checks, spot)?.detail;
}
