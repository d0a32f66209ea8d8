/** kibble starts a page in the repository, whose files make good input. A reader who installed a package is elsewhere. */
import { skipped } from "../../judge/case.ts";
import { leavesRepository } from "../../plan/chains.ts";
import { isPackage } from "../../plan/installs/choice.ts";
import type { PlannedLine, Step } from "../../plan/plan.ts";
import { hasWorked } from "../lines.ts";
import type { Outcome } from "../outcome.ts";
import { upTo } from "./experiments.ts";
import { type Replay, replay } from "./replay.ts";

/** A line that took this long is not worth one more replay. */
const SLOW_SECONDS = 30;
const SLOW_REST_SECONDS = 10;
const ASSUMPTION = "the reader is in a folder of their own, since it fails in the repository's";

/** The page's first outcomes in an empty folder, if a line that failed unexplained, or printed something else, in the repository works there. */
export async function inEmptyFolder(
  job: Replay,
  steps: readonly Step[],
  first: readonly Outcome[],
): Promise<{ job: Replay; outcomes: Outcome[] } | undefined> {
  const { document, base, plan } = job;
  const open = first.filter(({ line, verdict: { reason, wants }, evidence }) =>
    !line.language && line.usesProject && (reason === "exit-code" || reason === "stale-output") &&
    wants?.kind === "again" && evidence!.seconds < SLOW_SECONDS
  );
  if (open.length === 0 || document.startsEmpty || !isPackage(base.install) || base.staysInFolder) return undefined;
  if (!leavesRepository(document, plan.repository)) return undefined;
  const elsewhere = { ...job, document: { ...document, startsEmpty: true } };
  const replayThere = async (some: readonly Step[]) =>
    new Map((await replay(elsewhere, some, new Map())).map((outcome) => [outcome.line, outcome]));
  const mendedIn = (there: ReadonlyMap<PlannedLine, Outcome>) =>
    open.filter(({ line }) => there.get(line)!.verdict.status === "PASS");
  const later = first.slice(first.indexOf(open.at(-1)!) + 1);
  // Most such lines fail there too, so on a slow page they are tried before the rest is waited for.
  if (later.reduce((sum, { evidence }) => sum + (evidence?.seconds ?? 0), 0) > SLOW_REST_SECONDS) {
    const opening = upTo(steps, new Set(open.map(({ line }) => line)));
    if (mendedIn(await replayThere(opening)).length === 0) return undefined;
  }
  const second = await replayThere(steps);
  const worksThere = ({ line }: Outcome) => hasWorked(second.get(line)!.verdict);
  const mended = mendedIn(second);
  if (mended.length === 0) return undefined;
  if (!first.filter(({ verdict }) => hasWorked(verdict)).every(worksThere)) {
    const verdict = skipped(
      "reader-input",
      "it works in an empty folder, and other lines of the page need the repository's",
    );
    return { job, outcomes: first.map((outcome) => mended.includes(outcome) ? { ...outcome, verdict } : outcome) };
  }
  const outcomes = first.map((outcome) => {
    const there = second.get(outcome.line)!;
    const assumptions = [...there.verdict.assumptions ?? [], ASSUMPTION];
    return mended.includes(outcome) ? { ...there, verdict: { ...there.verdict, assumptions } } : there;
  });
  return { job: elsewhere, outcomes };
}
