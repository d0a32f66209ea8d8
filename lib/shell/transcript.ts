import type { Command, Guess, Shown } from "./command.ts";
import { gatherCommand } from "./gather.ts";
import { likeness } from "./looks.ts";
import { looksLikeFile } from "./operands.ts";
import { type Prompt, type PromptKind, readPrompt, withoutContinuationPrompt } from "./prompt.ts";

export interface Listing {
  readonly line: number;
  readonly lines: readonly string[];
  /**
   * What its label promises: a `script` of commands, a `session` with prompts and output, nothing (`unlabelled`),
   * or `other`, which only an unmistakable prompt overrules.
   */
  readonly label: "script" | "session" | "unlabelled" | "other";
  /** The maintainer has said that this line is a command, whatever it looks like. */
  readonly isForced?: (line: string) => boolean;
  /** The sentence before the block says to run it. */
  readonly isAnnounced?: boolean;
}

type IsProgram = (name: string) => boolean;

const REPORTS_WORK = /(?:ed|ing|^wrote|^ok)$/;
const SCRIPT_PATH = /^(?:[\w.-]+\/)*(?:bin|scripts?|tools)\/[\w-]+$|\/[\w.-]+\.(?:sh|bash|py|pl|rb)$/;
const REPL_PROMPT = /^\s*>>> /;
/** As in `jshell> 1 + 1`. A redirection seldom has a space only after it. */
const NAMED_PROMPT = /^\s*(?!(?:cat|ls|echo|date|env)>)[a-z]\w*> (?!.*<<)/;
const HELP_SCREEN = /^\s*(?:usage|options|commands|flags|synopsis|arguments|examples?)\b[\w ]{0,20}:/i;

/** Tells a block's commands from its output, and gives each command the output shown under it. */
export function readCommands(listing: Listing, isProgram: IsProgram): Command[] {
  if (REPL_PROMPT.test(listing.lines[0] ?? "")) return [];
  const hasForcedLine = listing.lines.some((line) => listing.isForced?.(line));
  const prompts = listing.lines.map((line) => readPrompt(line, isProgram));
  const kind = promptKind(listing, prompts, isProgram);
  const first = prompts.find((prompt) => kind && prompt?.kind === kind);
  const own = prompts.map((prompt) => first && prompt?.kind === kind && isLike(prompt!, first) ? prompt : undefined);
  const start = kind ? own.findIndex(Boolean) : listing.lines.length;
  const opening = listing.lines.slice(0, start);
  // The examples on a pasted help screen are part of its text.
  if (opening.some((line) => HELP_SCREEN.test(line))) return readScript({ ...listing, lines: opening }, isProgram);
  if (listing.label === "other" && !hasForcedLine && opening.some((line) => !isNote(line))) return [];
  return [...readScript({ ...listing, lines: opening }, isProgram), ...readSession(listing, own, start)];
}

/** `su` turns a `$` into a `#`, and a stray space may precede either. */
function isLike(prompt: Prompt, first: Prompt): boolean {
  return (prompt.symbol === first.symbol || /[$#]/.test(prompt.symbol)) && prompt.indent <= first.indent + 1;
}

export function hasWindowsPrompt(lines: readonly string[]): boolean {
  return lines.some((line) => readPrompt(line, () => false)?.kind === "windows");
}

function promptKind(listing: Listing, prompts: (Prompt | undefined)[], isProgram: IsProgram): PromptKind | undefined {
  const looks = (prompt: Prompt) => likeness(prompt.input, isProgram);
  const isLoose = listing.label === "script" || listing.label === "session";
  const firstIndex = listing.lines.findIndex((line) => !isNote(line));
  const first = prompts[firstIndex];
  // A `$ ` inside a heredoc or a quoted script is that script's text.
  const inScript = !first && listing.lines.slice(0, prompts.findIndex((prompt) => prompt?.kind === "sure"))
    .some((line) => /<<-?\s*['"]?\w/.test(line));
  const sure = prompts.filter((prompt) => prompt?.kind === "sure" && prompt.input) as Prompt[];
  if (
    !inScript && sure.some((prompt) => listing.label === "other" ? looks(prompt) === "known" : /^\D/.test(prompt.input))
  ) {
    return "sure";
  }
  if (first?.kind === "windows") return "windows";
  if (listing.label === "other") return undefined;
  if (
    first?.kind === "bare" && (isLoose ? ["known", "shaped", "possible"] : ["known", "shaped"]).includes(looks(first))
  ) {
    return "bare";
  }
  const opener = prompts[listing.lines.findIndex((line) => line.trim())];
  const commandsFollow = listing.lines.some((line) => !isNote(line) && likeness(line, isProgram) === "known");
  if (listing.label === "session" && opener?.kind === "root" && looks(opener) === "known" && !commandsFollow) {
    return "root";
  }
}

function readSession(listing: Listing, prompts: (Prompt | undefined)[], start: number): Command[] {
  const { lines } = listing;
  const commands: Command[] = [];
  for (let index = start; index < lines.length;) {
    const [at, prompt] = [index, prompts[index]!];
    const margin = new RegExp(`^ {0,${prompt.indent}}`);
    const dedented = (offset: number) => lines[at + offset]?.replace(margin, "");
    const promptsContinue = /^(?:\$?>|\w+>)(?: |$)/.test(dedented(1) ?? "");
    const command = gatherCommand(prompt.input, listing.line + at, (offset, inHeredoc) => {
      const line = dedented(offset);
      if (line === undefined || !inHeredoc && prompts[at + offset] && prompt.kind === "sure") return undefined;
      return promptsContinue ? withoutContinuationPrompt(line, lines[at + offset - 1]) : line;
    });
    const outputStart = command.endLine - listing.line + 1;
    index = outputStart;
    while (index < lines.length && !prompts[index]) index++;
    if (command.calls.length === 0 && !command.syntaxError && command.defines.length === 0) continue;
    let outputEnd = index;
    // A comment on the next command starts where the prompt does.
    const isNotOutput = (line: string) =>
      isBlank(line) || index < lines.length && isNote(line) && line.search(/\S/) <= prompt.indent + 2;
    while (outputEnd > outputStart && isNotOutput(lines[outputEnd - 1])) outputEnd--;
    commands.push({ ...withNotes(command, lines, at), prompted: true, ...shown(listing, outputStart, outputEnd) });
  }
  return commands;
}

const MAY_BE_OUTPUT: Guess = { level: "doubtful", assumption: "this line is a command, and not output" };

/** Reads lines with no prompts. In a shell block each is a command unless there is evidence against it. */
function readScript(listing: Listing, isProgram: IsProgram): Command[] {
  const { lines, label, isForced = () => false } = listing;
  const commands: Command[] = [];
  const called = new Set<string>();
  let opensWithText = false;
  let inHelpScreen = false;

  /** Undefined for a line that is not a command. */
  function read(index: number, followsOutput: boolean): Pick<Command, "guess"> | undefined {
    const line = lines[index];
    if (isForced(line)) return {};
    if (inHelpScreen || NAMED_PROMPT.test(line) || label === "other" || opensWithText && label !== "script") {
      return undefined;
    }
    const looks = likeness(line, (name) => isProgram(name) || called.has(`${name}()`));
    const standsApart = index === 0 || isNote(lines[index - 1]);
    const [program, argument = ""] = line.trim().split(" ", 2);
    if (looks === "text") return undefined;
    if (opensWithText) return looks === "known" ? { guess: MAY_BE_OUTPUT } : undefined;
    if (looks === "known" || looks === "shaped" && (label !== "unlabelled" || standsApart)) return {};
    if (label === "unlabelled") {
      const isTold = listing.isAnnounced && !followsOutput && argument !== "" && !/[./]/.test(program);
      return isTold ? { guess: MAY_BE_OUTPUT } : undefined;
    }
    if (label !== "script") return undefined;
    if (/[./]/.test(program)) {
      return SCRIPT_PATH.test(program) && !followsOutput ? {} : undefined;
    }
    if (standsApart || called.has(program) || looksLikeFile(argument) && !REPORTS_WORK.test(program)) {
      return {};
    }
    return followsOutput || REPORTS_WORK.test(program) ? undefined : { guess: MAY_BE_OUTPUT };
  }

  for (let index = 0; index < lines.length;) {
    const at = index++;
    if (isNote(lines[at])) continue;
    const reading = read(at, at > 0 && !isNote(lines[at - 1]) && commands.at(-1)?.endLine !== listing.line + at - 1);
    if (!reading) {
      opensWithText ||= commands.length === 0;
      inHelpScreen ||= HELP_SCREEN.test(lines[at]);
      continue;
    }
    const command = gatherCommand(lines[at].trimStart(), listing.line + at, (offset) => lines[at + offset]);
    command.calls.forEach((call) => called.add(call.program));
    command.defines.forEach((name) => called.add(`${name}()`));
    const outputStart = index = command.endLine - listing.line + 1;
    while (index < lines.length && (inHelpScreen || !isNote(lines[index])) && !read(index, index > outputStart)) {
      if (HELP_SCREEN.test(lines[index++])) inHelpScreen = true;
    }
    commands.push({
      ...withNotes(command, lines, at),
      ...reading,
      ...shown(listing, outputStart, index),
      ...commentBelow(listing, outputStart),
    });
  }
  return commands;
}

function shown(listing: Listing, start: number, end: number): { shown?: Shown } {
  return end > start ? { shown: { line: listing.line + start, lines: listing.lines.slice(start, end) } } : {};
}

function commentBelow({ line, lines }: Listing, start: number): Pick<Command, "commentBelow"> {
  let end = start;
  while (end < start + 20 && /^\s*# /.test(lines[end] ?? "")) end++;
  const texts = lines.slice(start, end).map((text) => text.replace(/^\s*# (?:=> )?/, ""));
  return end > start ? { commentBelow: { line: line + start, lines: texts } } : {};
}

function withNotes(command: Command, lines: readonly string[], index: number): Command {
  let start = index;
  while (start > 0 && index - start < 8 && /^\s*(?:\$ )?#/.test(lines[start - 1])) start--;
  const notes = lines.slice(start, index).map((line) => line.replace(/^\s*(?:\$ )?#+\s*/, ""));
  return { ...command, comment: [...notes, command.comment].filter(Boolean).join("\n") };
}

function isBlank(line: string): boolean {
  return line.trim() === "";
}

export function isNote(line: string): boolean {
  return /^\s*(?:#|\/\/ |$)/.test(line);
}
