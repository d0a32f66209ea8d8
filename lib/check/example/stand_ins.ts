/** Lines that want the reader's own input are tried with stand-ins, apart from the page's own session and with no network. */
import { stringsIn } from "../../judge/snippets/excerpt.ts";
import { complains, ONLY_SEEN_TO_START } from "../../judge/timeout.ts";
import { languageNamed } from "../../plan/languages/mod.ts";
import type { PlannedLine, Step } from "../../plan/plan.ts";
import { inRepository, withFileStandIns, withStandIns } from "../../plan/stand_ins.ts";
import type { Outcome } from "../outcome.ts";
import { type Replay, replay } from "./replay.ts";

/** A tool that has not finished with so small an input is waiting for something else. */
const MOST_SECONDS = 10;

/** A line that the plan skips, and that stand-ins would let run. */
export function canBeFilledIn(line: PlannedLine): boolean {
  return line.language === undefined && line.usesProject === true && !line.command.background &&
    /^(?:placeholder|synopsis|long-running)$/.test(line.skip?.reason ?? "") && withStandIns(line) !== undefined;
}

export async function afterStandIns(first: Outcome[], steps: readonly Step[], job: Replay): Promise<Outcome[]> {
  // Elsewhere a stand-in's path could be one of the host's.
  if (!job.run.opened!.guarantees.clean || job.run.stopped) return first;
  const tries = new Map<PlannedLine, PlannedLine>(first.flatMap((outcome) => {
    const line = worthTrying(outcome) && standingIn(outcome);
    return line ? [[outcome.line, { ...line, timeoutSeconds: MOST_SECONDS }] as const] : [];
  }));
  const watcher = watcherToTry(first);
  if (watcher) tries.set(...watcher);
  if (tries.size === 0) return first;
  // A snippet that needed the names of one of those may now have them.
  for (const { line, verdict } of first) {
    const source = line.language !== undefined && verdict.reason === "depends-on-skipped" &&
      [...tries].findLast(([tried]) => tried.language === line.language && tried.command.line < line.command.line)?.[1];
    if (source) tries.set(line, { ...line, assumptions: source.assumptions, timeoutSeconds: MOST_SECONDS });
  }
  const passed = new Set(first.filter(({ verdict }) => verdict.status === "PASS").map(({ line }) => line));
  // An interpreter's snippets may need the names of earlier ones.
  const isNeeded = (line: PlannedLine) =>
    line.language === undefined ? setsScene(line) : !languageNamed(line.language)!.compilerErrors &&
      tries.keys().some((tried) => tried.language !== undefined && tried.command.line > line.command.line);
  const shortened = steps.map((step) => ({
    ...step,
    lines: step.lines.flatMap((line) => tries.get(line) ?? (passed.has(line) && isNeeded(line) ? line : [])),
  }));
  const second = await replay({ ...job, run: job.run.aside({ network: "none" }) }, shortened, new Map());
  return first.map((outcome) => {
    const again = second.find(({ line }) => line === tries.get(outcome.line));
    return again && counts(outcome, again) ? { ...again, line: outcome.line, hadStandIns: true } : outcome;
  });
}

/** Any failure but a refused flag may be the stand-in's doing. In a synopsis, the flag may belong to a part that was left out. */
function counts({ line: { skip } }: Outcome, { verdict, evidence }: Outcome): boolean {
  if (verdict.status === "PASS") {
    return skip?.reason !== "long-running" || evidence!.end === "serving" && !complains(evidence!);
  }
  return verdict.proof === "rejected" && verdict.reason === "unknown-flag" && skip?.reason !== "synopsis";
}

/** Seeing that a watcher stays up takes seconds, so one is tried, and only on a page that has shown nothing else to work. */
function watcherToTry(first: readonly Outcome[]): [PlannedLine, PlannedLine] | undefined {
  const uses = first.filter(({ line }) => line.usesProject);
  if (uses.some(({ verdict }) => verdict.status === "PASS")) return undefined;
  for (const { line } of uses) {
    const tried = line.language === undefined && line.skip?.reason === "long-running" && withStandIns(line);
    if (!tried) continue;
    const assumptions = [...tried.assumptions!, ONLY_SEEN_TO_START];
    return [line, { ...tried, background: true, timeoutSeconds: MOST_SECONDS, assumptions }];
  }
}

function standingIn({ line, absent, verdict }: Outcome): PlannedLine | undefined {
  if (line.language === undefined) {
    return verdict.reason === "needs-git-history" ? inRepository(line) : withStandIns(line, absent);
  }
  const modules = languageNamed(line.language)!.imports(line.run);
  return withFileStandIns(line, stringsIn(line.run).filter((text) => !modules.includes(text)));
}

function worthTrying({ line, verdict: { reason }, evidence, reachedProject }: Outcome): boolean {
  return (line.usesProject === true || reachedProject === true) && !line.command.background &&
    ((reason === "reader-input" || reason === "needs-git-history") && evidence !== undefined ||
      reason === "synopsis" && line.skip !== undefined ||
      reason === "placeholder" && (!evidence || line.language !== undefined));
}

function setsScene({ command: { calls, defines } }: PlannedLine): boolean {
  return defines.length > 0 || calls.some(({ program }) => /^(?:cd|pushd|mkdir|source|\.|alias)$/.test(program));
}
