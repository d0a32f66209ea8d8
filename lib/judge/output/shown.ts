import { diffArrays } from "diff";
import { callsProject, isInterpreter } from "../../plan/project.ts";
import { leadIn, surroundings } from "../../plan/prose.ts";
import { printsEngineOutput } from "../../plan/services.ts";
import type { Call, Shown } from "../../shell/command.ts";
import { hasArgument, looksLikeFile, mentionedPaths, writtenPaths } from "../../shell/operands.ts";
import { PLAIN_TOOLS, SILENT_TOOLS } from "../../shell/programs.ts";
import { type Case, skipped, type Verdict } from "../case.ts";
import { matchesExactly, missingLines, outputLines } from "./match.ts";

const ONLY_AN_EXAMPLE =
  /\b(?:something like|similar to|looks? (?:something |a bit |roughly )?like|(?:may|might|will|can) (?:vary|differ|be different|look)|depend(?:s|ing) on|on my (?:machine|system|laptop)|(?:example|sample|possible|typical) (?:of \w+ )?output|your output|for instance|(?:ignore|skip)[- ]if)\b/i;
const MACHINE_PATH = /^(?:\/(?!dev\/|tmp\/)|~$|\.\.?$)|\*/;
const MAX_FIX_LINES = 200;

/** What the document shows for a line, and the output that it stands for. */
export function shownFor({ line, evidence, blockOutput }: Case): { shown: Shown; output: string } | undefined {
  if (line.command.shown) return { shown: line.command.shown, output: evidence.output };
  return line.outputBlock && { shown: line.outputBlock, output: blockOutput };
}

/** Compares a working line's output with what the document shows. Undefined when they agree, or may differ. */
export function judgeOutput(found: Case): Verdict | undefined {
  const { line, evidence } = found;
  const comparison = shownFor(found);
  if (!comparison) return staleComment(found);
  if (evidence.end === "serving") return notCompared("it keeps running");
  const { shown, output } = comparison;
  if (line.exactOutput) return matchesExactly(shown.lines, output) ? undefined : stale("FAIL", shown, output);
  if (missingLines(shown.lines, output).length === 0) return undefined;
  if (printsEngineOutput(line.command)) return notCompared("it is the container engine's own");
  if (evidence.truncated) return notCompared("it is too long");
  // Looking up `localhost` can count as a try at the network.
  if (found.reachedOut && !line.command.calls.some(fetchesLocally)) {
    return skipped("network", "the tool tried to reach the network, and without one its output differs");
  }
  const lacking = found.absent.find(looksLikeFile);
  if (lacking && output.trim() === "") return skipped("reader-input", `${lacking} is the reader's own file`);
  const why = lacking ? "the reader's own files" : mayDiffer(found, shown, output);
  return why ? notCompared(`it depends on ${why}`) : stale("DRIFT", shown, output);
}

/** A comment under a command counts as its output only if it has the same shape: as many lines, and mostly the same words. */
function staleComment(found: Case): Verdict | undefined {
  const { commentBelow: shown } = found.line.command;
  const { output } = found.evidence;
  const today = outputLines(output);
  if (!shown || shown.lines.length !== today.length || missingLines(shown.lines, output).length === 0) return undefined;
  const [wanted, actual] = [shown.lines, today].map((lines): string[] => lines.join(" ").match(/\w+/g) ?? []);
  const isAlike = wanted.length > 2 && wanted[0] === actual[0] &&
    wanted.filter((word) => actual.includes(word)).length >= wanted.length / 2;
  return isAlike && !mayDiffer(found, shown, output)
    ? { ...stale("DRIFT", shown, output), endLine: shown.line + shown.lines.length - 1, fix: undefined }
    : undefined;
}

export function notCompared(why: string): Verdict {
  return { status: "PASS", compared: false, detail: `its output was not compared, as ${why}` };
}

export function fetchesLocally(call: Call): boolean {
  return call.program === "curl" && hasArgument(call, /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b/);
}

export function mayDiffer(
  { line, block, ledger, setting, hadTerminal }: Case,
  shown: Shown,
  output: string,
): string | undefined {
  const { command, outputBlock } = line;
  const { repository } = setting.plan;
  if (command.shown && !command.prompted) return "text that may not be output";
  const prose = [
    block && surroundings(block),
    outputBlock && leadIn(outputBlock),
    outputBlock?.headings.at(-1),
    command.comment,
  ];
  if (ONLY_AN_EXAMPLE.test(prose.join("\n"))) return "things that the prose says may vary";
  const missed = ledger.causeBehind(line) ?? ledger.missedSetUp ?? ledger.missedCd;
  if (missed || block && ledger.missedInBlock?.block === block) return `line ${(missed ?? ledger.missedInBlock)!.line}`;
  if (hadTerminal) return "the terminal";
  // Two runs of a program that walks a hash table often agree by chance.
  const sorted = (text: string) => text.trim().split(/\s*,\s*/).sort().join();
  if (sorted(shown.lines.join("\n")) === sorted(output)) return "the order of its values";
  if (output.trim() === "" && (writtenPaths(command).length > 0 || outputBlock)) return "what it writes elsewhere";
  const foreign = command.calls.find((call) =>
    call.program !== "" && !callsProject(call, setting.binaries) && !PLAIN_TOOLS.has(call.program) &&
    !SILENT_TOOLS.has(call.program) &&
    !call.program.startsWith("./") && !isInterpreter(call.program) && !/^(?:while|for)$/.test(call.program) &&
    !(fetchesLocally(call) && !hasArgument(call, /^-\w*[iIv]/))
  );
  if (foreign && !line.language) return `the machine (${foreign.program})`;
  if (command.calls.some((call) => hasArgument(call, /^(?:--?version|-V|version)$/))) return "the version";
  if (command.reads.some((name) => !ledger.made.has(`$${name}`) && !command.defines.includes(name))) {
    return "the environment";
  }
  const paths = mentionedPaths(command);
  const isProgram = (path: string) =>
    command.calls.some((call) => call.pipedTo === undefined && call.piped && call.args[0]?.value === path);
  if (paths.some((path) => MACHINE_PATH.test(path) && !isProgram(path) && !ledger.made.has(path))) {
    return "the reader's files";
  }
  const named = shown.lines.map((text) => text.match(/[\w.~/-]*[\w-]/g)?.filter(looksLikeFile) ?? []);
  const listsFiles = named.filter((files) =>
    files.some((file) => !command.text.includes(file) && !output.includes(file) && !ledger.made.has(file))
  );
  const hasInput = command.calls.some((call) => call.piped) ||
    paths.some((path) => repository.files.has(path) || ledger.made.has(path));
  const isListing = shown.lines.every((text) => !/\S\s+\S+\s+\S/.test(text));
  if (
    !hasInput && listsFiles.length > 0 &&
    (isListing || listsFiles.length * 2 >= shown.lines.length && shown.lines.length > 1)
  ) {
    return "the reader's files";
  }
}

function stale(status: "DRIFT" | "FAIL", shown: Shown, output: string): Verdict {
  const today = output.trim() === "" ? [] : outputLines(output);
  const changes = diffArrays(shown.lines.map((line) => line.trimEnd()), today, { maxEditLength: 400 }) ??
    [{ removed: true, added: false, value: [...shown.lines] }, { added: true, removed: false, value: today }];
  const diff = changes.flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "}${line}`)
  );
  const fix = { find: shown.lines.join("\n"), replace: today.join("\n"), line: shown.line, output: true };
  return {
    ...(status === "FAIL" ? { status, proof: "self-contained" } : { status }),
    reason: "stale-output",
    detail: `the output shown on line ${shown.line} is not what it prints today`,
    diff: diff.slice(0, MAX_FIX_LINES).join("\n"),
    ...(today.length > 0 && today.length <= MAX_FIX_LINES && { fix }),
  };
}
