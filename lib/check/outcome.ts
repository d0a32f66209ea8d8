import type { Verdict } from "../judge/case.ts";
import { plain } from "../judge/output/plain.ts";
import { type Finding, isAlarm, type LineResult } from "../judge/result.ts";
import type { PlannedLine } from "../plan/plan.ts";
import type { Skip } from "../plan/reasons.ts";
import type { Evidence } from "../session/evidence.ts";

const PASSING_OUTPUT_CHARS = 4096;
const EXPLAINING_LINES = 20;

/** A line with its verdict. */
export interface Outcome {
  readonly line: PlannedLine;
  readonly doc: string;
  readonly verdict: Verdict;
  readonly evidence?: Evidence;
  /** The paths that it names and that were not there. */
  readonly absent?: readonly string[];
  readonly hadStandIns?: boolean;
  /** A snippet used the project through the names of earlier ones, which the plan cannot know. */
  readonly reachedProject?: boolean;
}

export function skippedOutcome(line: PlannedLine, doc: string, skip: Skip): Outcome {
  return { line, doc, verdict: { status: "SKIP", ...skip } };
}

export function lineResult(outcome: Outcome): LineResult {
  const { line: { command, usesProject }, verdict, evidence, hadStandIns, reachedProject } = outcome;
  return {
    line: command.line,
    endLine: command.endLine,
    cmd: command.text,
    status: verdict.status,
    reason: verdict.reason,
    detail: verdict.detail,
    compared: verdict.compared,
    assumptions: verdict.assumptions,
    usesProject: usesProject ?? (reachedProject || undefined),
    standIn: hadStandIns,
    ...(evidence && {
      code: evidence.code,
      output: verdict.status === "PASS" ? evidence.output.slice(0, PASSING_OUTPUT_CHARS) : evidence.output,
      seconds: Math.round(evidence.seconds * 1000) / 1000,
    }),
  };
}

export function findingsOf({ line: { command }, doc, verdict, evidence }: Outcome): Finding[] {
  const { status, reason, detail = "", fix, diff, proof, assumptions } = verdict;
  if (!isAlarm(status)) return [];
  const line = verdict.line ?? command.line;
  const said = verdict.output ?? (evidence?.stderr.trim() ? evidence.stderr : evidence?.output ?? "");
  return [{
    status,
    doc,
    line,
    endLine: Math.max(line, verdict.endLine ?? command.endLine),
    reason: reason ?? "exit-code",
    detail,
    proof,
    assumptions: status === "SUSPECT" ? assumptions : undefined,
    cmd: command.text.split("\n").slice(line - command.line).join("\n") || command.text,
    code: evidence?.code,
    output: diff ? undefined : explanation(said),
    diff,
    fix,
  }];
}

/** Errors stand at the start of a usage screen and at the end of a build log. */
function explanation(output: string): string {
  const lines = plain(output).trimEnd().split("\n").map((line) => line.slice(0, 400));
  if (lines.length <= EXPLAINING_LINES) return lines.join("\n");
  return [...lines.slice(0, 6), `[${lines.length - EXPLAINING_LINES} more lines]`, ...lines.slice(6 - EXPLAINING_LINES)]
    .join("\n");
}
