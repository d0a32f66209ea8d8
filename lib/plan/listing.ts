import type { Block } from "../docs/document.ts";
import type { Command, Guess } from "../shell/command.ts";
import { isPlainText, labelOf } from "../shell/labels.ts";
import { operands } from "../shell/operands.ts";
import { isNote, readCommands } from "../shell/transcript.ts";
import { isWellKnown } from "../shell/well_known.ts";
import { languageOf } from "./languages/mod.ts";
import type { Project } from "./project.ts";
import { leadIn } from "./prose.ts";

const SAYS_TO_RUN = /\b(?:run|execute|type|invoke|commands?)\b(?![^.]*\b(?:see|prints?|outputs?|shows?)\b)[^.]*:\W*$/i;
const GOES_IN_FILE =
  /\b(?:add|put|paste)\b.{0,40}\b(?:to|in|into) (?:your|the) (?:\S+ )?\W?(?:\w+file|[\w/~-]*\.\w+)(?:\W+file)?\W*$/i;
const BOX_DRAWING = /^\s*[\u2500-\u257f]/;
const SHOWS_TEXT = /\b(?:reads|contains?|contents?|says|prints?|outputs?|looks? like|see)\b[^.]*$/i;

/** The commands of each block. A program that one block shows plainly is recognised in the document's other blocks. */
export function commandsByBlock(
  blocks: readonly Block[],
  project: Project,
  isForced: (line: string, block: Block) => boolean,
): Command[][] {
  const seen = new Set<string>();
  const isProgram = (name: string) => isWellKnown(name) || project.binaries.has(name) || seen.has(name);
  const read = (block: Block) => {
    if (block.directives.output || block.directives.file || isPlainText(block) && languageOf(block)) return [];
    const commands = readCommands({
      line: block.line,
      lines: block.lines,
      label: labelOf(block),
      isForced: (line) => isForced(line, block),
      isAnnounced: SAYS_TO_RUN.test(leadIn(block)),
    }, isProgram);
    if (commands.some((command) => isForced(command.text, block))) return commands;
    const [first] = commands;
    // Build scripts and settings are often labelled as shell, in which no command ends in a brace.
    if (first && /^[\w.-]+(?: [\w."/-]+)? \{$/.test(first.text.split("\n")[0]) && !first.text.startsWith("function ")) {
      return [];
    }
    if (first?.syntaxError && !first.prompted && block.lines.some((text) => BOX_DRAWING.test(text))) return [];
    // With no label and no prompt, only a known program makes unparsable text a broken command.
    const doubtful = labelOf(block) !== "script" && first && !first.prompted && first.syntaxError;
    // A page may have one broken command. Where most lines do not parse, they are a table or a log.
    const unparsed = commands.filter(({ syntaxError }) => syntaxError).length;
    if (doubtful && unparsed > 1 && unparsed * 2 > commands.length) return [];
    return doubtful && !isProgram(first.calls[0]?.program ?? "") ? [] : weighed(commands, block);
  };
  const firstPass = blocks.map(read);
  for (const { calls: [call], guess, text } of firstPass.flat()) {
    const defined = text.match(/^(?:function )?([\w-]+) ?\(\)/)?.[1];
    if (defined) seen.add(defined);
    if (!call?.args.length || guess?.level === "doubtful") continue;
    const [verb, ...packages] = operands(call);
    const programs = [call.program, ...(verb === "install" && isWellKnown(call.program) ? packages : [])];
    for (const name of programs) if (/^[a-z][\w-]+$/.test(name)) seen.add(name);
  }
  return firstPass.map((commands, index) =>
    (commands.length === 0 || commands.some(({ prompted, shown, guess }) => guess || shown && !prompted)) &&
      labelOf(blocks[index]) !== "other"
      ? read(blocks[index])
      : commands
  );
}

/** Marks the commands with how sure the whole block and its lead-in make kibble that they are meant to be typed. */
function weighed(commands: Command[], block: Block): Command[] {
  const guess = commands.length > 0 && !commands.some(({ prompted }) => prompted) && guessAbout(commands, block);
  return guess ? commands.map((one) => one.guess?.level === "doubtful" ? one : { ...one, guess }) : commands;
}

function guessAbout(commands: readonly Command[], block: Block): Guess | undefined {
  const lead = leadIn(block);
  if (SAYS_TO_RUN.test(lead)) return undefined;
  if (GOES_IN_FILE.test(lead)) return { level: "doubtful", assumption: "this is typed, and not put in a file" };
  if (block.lines[0].startsWith("#!")) {
    return { level: "doubtful", assumption: "this listing of a script is meant to be typed" };
  }
  if (commands.length > 1 && commands.every(({ text }) => /^[\w+-]+\s*(?:#.*)?$/.test(text))) {
    return { level: "doubtful", assumption: "this block holds commands, and not a list of programs" };
  }
  if (labelOf(block) !== "unlabelled") return undefined;
  const assumption = "this unlabelled block holds commands";
  if (commands.some(({ calls }) => calls.some(hasShellSyntax))) {
    return commands.some(({ shown }) => shown) ? { level: "likely", assumption } : undefined;
  }
  const isMostlyText = block.lines.filter((line) => !isNote(line)).length > 2 * commands.length ||
    commands.some(({ text }) => /^(?:[A-Za-z]+[,.]? ){6}/.test(text));
  return { level: isMostlyText || SHOWS_TEXT.test(lead) ? "doubtful" : "likely", assumption };
}

/** Prose has no flags, paths or pipes. */
function hasShellSyntax(call: Command["calls"][number]): boolean {
  return call.piped || call.redirects.length > 0 || call.program.includes("/") ||
    call.args.some(({ value }) => /^--?[A-Za-z]|\w\/\w|^[\w-]+\.\w+$|^(?:install|clone)$/.test(value));
}

/** The runs of lines that are neither a command, a comment nor blank. */
export function linesLeftOver(block: Block, commands: readonly Command[]): { line: number; endLine: number }[] {
  const runs: { line: number; endLine: number }[] = [];
  let next = 0;
  let isOpen = false;
  block.lines.forEach((text, index) => {
    const line = block.line + index;
    while (next < commands.length && commands[next].endLine < line) next++;
    if (commands[next]?.line <= line) isOpen = false;
    else if (!isNote(text) && !/^\s*\$\s*(?:#|$)/.test(text)) {
      if (isOpen) runs.at(-1)!.endLine = line;
      else runs.push({ line, endLine: line });
      isOpen = true;
    }
  });
  return runs;
}
