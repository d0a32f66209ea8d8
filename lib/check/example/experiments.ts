/** Repeats and repairs run in replays of their own, so that they neither see a first try's side effects nor leave any. */
import { missingLines, outputLines } from "../../judge/output/match.ts";
import { notCompared } from "../../judge/output/shown.ts";
import { mapLines } from "../../plan/map_lines.ts";
import type { PlannedLine, Step } from "../../plan/plan.ts";
import { sameSection } from "../../plan/prose.ts";
import type { Skip } from "../../plan/reasons.ts";
import type { Evidence } from "../../session/evidence.ts";
import { afterRepeat, hasWorked, type Trials, withText } from "../lines.ts";
import type { Outcome } from "../outcome.ts";

/** A page whose lines take longer than this is not replayed, and what it leaves open stays a SUSPECT. */
const MOST_SECONDS = 240;

const SLOW_SECONDS = 2;
const WOULD_WAIT: Skip = { reason: "long-running", detail: "it did not end the first time" };

export type Replayer = (steps: readonly Step[], trials?: Trials) => Promise<Outcome[]>;

/** The first outcomes of some steps, after the experiments that the judge wants. A healthy page wants none. */
export async function afterExperiments(first: Outcome[], steps: readonly Step[], replay: Replayer): Promise<Outcome[]> {
  const open = first.filter(({ verdict }) => verdict.wants?.kind === "again");
  const endless = new Set(first.filter(({ evidence }) => evidence?.end === "timeout").map(({ line }) => line));
  const seconds = first.reduce((sum, { line, evidence }) => sum + (endless.has(line) ? 0 : evidence?.seconds ?? 0), 0);
  if (open.length === 0 || seconds > MOST_SECONDS) return first;
  const spared = new Map(first.flatMap((outcome): [PlannedLine, Skip][] => {
    const skip = endless.has(outcome.line) ? WOULD_WAIT : slowLack(outcome);
    return skip ? [[outcome.line, skip]] : [];
  }));
  const quick = mapLines(
    withoutSlowSnippets(steps, first, open),
    (line) => spared.has(line) ? { ...line, skip: spared.get(line) } : line,
  );

  const repairs = new Map(
    open.flatMap(({ line, verdict: { wants } }) =>
      wants?.kind === "again" && wants.repaired !== undefined ? [[line, withText(line, wants.repaired)]] : []
    ),
  );
  const repaired = repairs.size === 0
    ? []
    : await replay(mapLines(upTo(quick, repairs), (line) => repairs.get(line) ?? line));
  const working = new Set(repaired.filter(({ verdict }) => hasWorked(verdict)).map(({ line }) => line));
  const trials: Trials = new Map(
    open.map((
      outcome,
    ) => [outcome.line.command, { first: outcome, repairWorked: working.has(repairs.get(outcome.line)!) }]),
  );

  // What depends on an open line is replayed too, since its reason follows that line's verdict.
  const affected = new Set(
    first.filter((one) => open.includes(one) || one.verdict.reason === "depends-on-failed").map(({ line }) => line),
  );
  const second = new Map((await replay(upTo(quick, affected), trials)).map((outcome) => [outcome.line, outcome]));
  return first.map((outcome) => {
    const again = affected.has(outcome.line) && second.get(outcome.line);
    if (!again) return outcome;
    if (!trials.has(outcome.line.command)) {
      return again.verdict.status === "SKIP" ? { ...outcome, verdict: again.verdict } : outcome;
    }
    if (
      outcome.verdict.status === "DRIFT" &&
      (differ(outcome.evidence!, again.evidence) || resultsDiffer(outcome, again))
    ) {
      return { ...outcome, verdict: notCompared("it differs from run to run") };
    }
    return { ...outcome, verdict: afterRepeat(outcome.verdict, again.verdict, again.evidence) };
  });
}

/** A command that waited in vain for a host or a service would do so again, and did nothing that a later line needs. */
function slowLack({ line: { language, command }, verdict, evidence }: Outcome): Skip | undefined {
  const isAlone = language === undefined && command.calls.length === 1 && command.calls[0].redirects.length === 0;
  if (!isAlone || verdict.status !== "SKIP" || (evidence?.seconds ?? 0) <= 1) return undefined;
  const { reason, detail } = verdict;
  return reason === "network" || reason === "missing-tool" ? { reason, detail } : undefined;
}

/** A snippet with imports of its own seldom needs a slow one from another section, so the repeat does not wait for that again. */
function withoutSlowSnippets(
  steps: readonly Step[],
  first: readonly Outcome[],
  open: readonly Outcome[],
): readonly Step[] {
  const mayNeedOthers = open.findLast(({ line }) => line.language === undefined || !line.usesProject);
  const slow = new Set(
    first.slice(mayNeedOthers ? first.indexOf(mayNeedOthers) : 0).filter(({ line, verdict, evidence }) =>
      line.language !== undefined && verdict.status === "PASS" && evidence?.end === "exited" &&
      evidence.seconds > SLOW_SECONDS
    ).map(({ line }) => line),
  );
  const wanted = steps.filter(({ lines }) => open.some(({ line }) => lines.includes(line)));
  return steps.map((step) =>
    wanted.some(({ block }) => sameSection(block, step.block))
      ? step
      : { ...step, lines: step.lines.filter((line) => !slow.has(line)) }
  );
}

export function upTo(steps: readonly Step[], lines: { has(line: PlannedLine): boolean }): Step[] {
  return steps.slice(0, steps.findLastIndex((step) => step.lines.some((line) => lines.has(line))) + 1);
}

function differ(one: Evidence, other: Evidence | undefined): boolean {
  // Beside a result on stdout, stderr holds only warnings and progress, which may well vary.
  const resultOf = ({ stdout, output }: Evidence) => stdout.trim() ? stdout : output;
  return !other || missingLines(outputLines(resultOf(one)), resultOf(other)).length > 0;
}

/** A snippet's result is in no output, so only its diff shows it. Masking would make two random keys look the same. */
function resultsDiffer(one: Outcome, other: Outcome): boolean {
  const [first, second] = [one, other].map(({ verdict }) => verdict.diff?.replace(/\b0x[\da-f]+/g, ""));
  return one.line.language !== undefined && first !== undefined && second !== undefined && first !== second;
}
