import { callsProject } from "../plan/project.ts";
import type { Evidence, Failure } from "../session/evidence.ts";
import type { Call, Command } from "../shell/command.ts";
import { hasArgument, operands } from "../shell/operands.ts";
import { parseCommand } from "../shell/parse.ts";
import { names } from "../shell/programs.ts";
import { lineMatching } from "./case.ts";
import { plain } from "./output/plain.ts";

/** How a line showed that something went wrong. */
export interface Breakage {
  readonly reason: "syntax" | "exit-code" | "hidden-failure" | "error-output";
  readonly code: number;
  /** The program at fault, where it is not the whole line. */
  readonly program?: string;
}

const SIGPIPE = 141;
const XARGS_FAILED = 123;
const CLOSED_PIPE = /broken ?pipe|EPIPE|write error|Failed writing|Failure writing/i;
/** For these, status 1 is an answer. */
const QUESTIONS = names("grep egrep fgrep zgrep diff cmp test [ pgrep read let");
/** Before `&&`, these only ask whether a program is there. */
const LOOKUPS = names("which type command hash");
export const ERROR_LINE =
  /^(?:[\w./-]+: )?(?:\[?(?:[Ee]rror|ERROR|[Ff]atal|FATAL)\]?(?:\[\w+\])?:|\[(?:[Ee]rror|ERROR)\] |panic: |Traceback \(most recent|[A-Z]\w+Error: |(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid) (?:option|flag|command|subcommand|argument)\b)/;

export function findBreakage(
  command: Command,
  evidence: Evidence,
  binaries: ReadonlySet<string>,
  isPagesFunction: (name: string) => boolean,
): Breakage | undefined {
  const { code } = evidence;
  if (evidence.end === "unparsed") return { reason: "syntax", code };
  if (evidence.end === "serving") return undefined;
  const chained = failedBeforeAnd(command, evidence);
  if (code !== 0 && (chained || !isAnswer(command, evidence))) return { reason: "exit-code", code };
  // A function from a sourced script or an `eval` is a program of its own, and answers only for its status.
  const inFunctions = evidence.statuses.filter(({ within }) => within && isPagesFunction(within));
  return failedStage(command, evidence) ?? failedMidway([...evidence.failures, ...inFunctions]) ?? chained ??
    missedProgram(command, evidence) ??
    complained(command, evidence, binaries);
}

function asks(call: Call | undefined): boolean {
  return call !== undefined &&
    (QUESTIONS.has(call.program) || call.program === "git" && /^(?:diff|grep)$/.test(operands(call)[0]));
}

/** The status is this call's way of saying no. */
function isNo(call: Call | undefined, code: number): boolean {
  if (call?.program === "xargs") return code === XARGS_FAILED && operands(call).some((word) => QUESTIONS.has(word));
  return code === 1 && asks(call);
}

/** `grep` found nothing, or the test in `test -f x && y` said no. */
function isAnswer(command: Command, evidence: Evidence): boolean {
  const last = command.calls.findLast((call) => !call.substituted);
  const quiet = evidence.stderr.trim() === "";
  // After `&&` the question may never have been asked.
  if (isNo(last, evidence.code) && (quiet || !command.text.includes("&&"))) return true;
  if (evidence.code !== 1) return evidence.code === SIGPIPE;
  const guard = command.calls.find((call) => !call.pipedTo);
  return evidence.failures.length === 0 && evidence.stderr === "" &&
    (asks(guard) || /^(?:\[\[|\(\(|command -v|which )/.test(command.text));
}

function failedStage(command: Command, evidence: Evidence): Breakage | undefined {
  const written = pipelinesOf(command);
  // After `2>&1`, a complaint comes out on stdout.
  const isMerged = /2>&1|\|&/.test(command.text);
  const complains = evidence.stderr.trim() !== "" ||
    isMerged && (/^usage\b/im.test(evidence.stdout) || lineMatching(plain(evidence.stdout), ERROR_LINE));
  const closedEarly = CLOSED_PIPE.test(evidence.output) || !complains && mayHaveCutOff(command, evidence.stdout);
  for (const statuses of evidence.pipelines) {
    // Only its length tells which pipeline of the line this was, so any that explains the statuses will do.
    const candidates = written.filter((calls) => calls.length === statuses.length);
    if (candidates.length === 0 && closedEarly) continue;
    const faults = (candidates.length > 0 ? candidates : [[]]).map((stages) => faultIn(stages, statuses, closedEarly));
    if (faults.every(Boolean)) return faults[0];
  }
}

/** A final `head` that printed less than it may has read its input to the end. */
function mayHaveCutOff({ calls }: Command, stdout: string): boolean {
  const last = calls.at(-1);
  if (last?.program !== "head" || last.redirects.length > 0 || hasArgument(last, /^-c|^--bytes/)) return true;
  return stdout.split("\n").length > Number(/\d+/.exec(phraseOf(last))?.[0] ?? 10);
}

function faultIn(stages: readonly Call[], statuses: readonly number[], closedEarly: boolean): Breakage | undefined {
  if (stages.some((call) => call.tested)) return undefined;
  const index = statuses.findIndex((status, at) => {
    const cutOff = stages.slice(at + 1).some((call) =>
      call.program === "head" || hasArgument(call, /^-\w*[qm]\d*$|^\d*q$/)
    );
    return status !== 0 && status !== SIGPIPE && !isNo(stages[at], status) && !(cutOff && closedEarly);
  });
  return index < 0 ? undefined : { reason: "hidden-failure", code: statuses[index], program: stages[index]?.program };
}

function pipelinesOf(command: Command): Call[][] {
  const pipelines: Call[][] = [];
  for (const call of command.calls.filter((call) => !call.substituted)) {
    if (call.piped) pipelines.at(-1)?.push(call);
    else if (call.pipedTo !== undefined) pipelines.push([call]);
  }
  return pipelines;
}

function failedBeforeAnd({ calls }: Command, { statuses }: Evidence): Breakage | undefined {
  const chained = new Set(
    calls.filter((call) => call.chained && !call.tested && call.pipedTo === undefined).map(phraseOf),
  );
  return failedMidway(statuses.filter(({ command, within }) => {
    const call = !within && chained.size > 0 && parseCommand(command, 1).calls.find((call) => !call.substituted);
    return call && chained.has(phraseOf(call)) && !LOOKUPS.has(call.program);
  }));
}

function phraseOf({ program, args }: Call): string {
  return [program, ...args.map(({ value }) => value)].join(" ");
}

function failedMidway(failures: readonly Failure[]): Breakage | undefined {
  for (const { command, code } of failures) {
    const call = parseCommand(command, 1).calls.findLast((call) => !call.substituted);
    const isQuestion = code === 1 && !call || isNo(call, code);
    if (!isQuestion && code !== SIGPIPE) return { reason: "hidden-failure", code, program: call?.program };
  }
}

/** Inside `$(...)` a missing program leaves no other trace. */
function missedProgram(command: Command, evidence: Evidence): Breakage | undefined {
  const call = command.calls.find((call) => !call.tested && evidence.notFound.includes(call.program));
  return call && { reason: "hidden-failure", code: 127, program: call.program };
}

/** Only the stream tells this from `grep Error app.log`, and only silence on stdout from a warning. */
function complained(command: Command, evidence: Evidence, binaries: ReadonlySet<string>): Breakage | undefined {
  const call = command.calls.find((call) => callsProject(call, binaries) && !call.tested);
  const error = call && lineMatching(plain(evidence.stderr), ERROR_LINE);
  if (
    !error || CLOSED_PIPE.test(evidence.stderr) ||
    evidence.stdout.trim() !== "" && !call.substituted && !/^usage/im.test(evidence.stdout)
  ) {
    return undefined;
  }
  const message = error.replace(ERROR_LINE, "").trim();
  const echoesInput = message.length > 3 && command.text.includes(message) &&
    !/unknown|unrecognized|invalid/i.test(error);
  return echoesInput ? undefined : { reason: "error-output", code: 0, program: call.program };
}
