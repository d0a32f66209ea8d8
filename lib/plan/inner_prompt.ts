/** Transcripts that go on at the prompt of a REPL, or of a subshell that the project's tool starts. */
import type { Block } from "../docs/document.ts";
import type { Command, Shown } from "../shell/command.ts";
import { callsProject, type Project } from "./project.ts";

const INNER_PROMPT = /^\s*(?:>>>|[a-z][\w.-]*(?:\([\w ]*\)[\d:]*|=)?>+|In \[\d+\]:|\([\w.+ -]{1,40}\) ?[$#]) (.*)/i;
const CONTINUATION = /^\s*\.\.\.(?:[:>]? (.*)|$)/;
const SUBSHELL = /^\s*\([\w.+ -]{1,40}\)/;
/** Each takes a moment to type. */
const MOST_LINES = 40;

/** What was typed on each shown line, or undefined where it is output. */
function typedOn(lines: readonly string[]): (string | undefined)[] {
  let isOpen = false;
  return lines.map((line) => {
    // An elision in the output looks like an empty continuation line.
    const more = isOpen ? line.match(CONTINUATION) : null;
    const typed = more ? more[1] ?? "" : line.match(INNER_PROMPT)?.[1];
    isOpen = typed !== undefined && (more !== null ? typed !== "" : /[:([{,]$/.test(typed));
    return typed;
  });
}

export function linesTypedInto({ shown, prompted }: Command): string[] {
  const typed = prompted && shown ? typedOn(shown.lines).filter((text) => text !== undefined) : [];
  return typed.length <= MOST_LINES ? typed : [];
}

/** The shown lines that answer what was typed. A banner before them is left out, as it names versions. */
export function repliesIn({ line, lines }: Shown): { line: number; text: string }[] {
  const typed = typedOn(lines);
  const first = typed.findIndex((text) => text !== undefined);
  return lines.flatMap((text, at) => at > first && typed[at] === undefined ? { line: line + at, text } : []);
}

/** Where the prompt gains a name after a call of the project's tool, the lines at that prompt belong to that call. */
export function joinSubshells(commands: readonly Command[], block: Block, { binaries }: Project): Command[] {
  const nameAt = ({ line, prompted }: Command) =>
    prompted ? block.lines[line - block.line].match(SUBSHELL)?.[0] : undefined;
  const joined: Command[] = [];
  for (const command of commands) {
    const opener = joined.at(-1);
    const startsShell = opener?.prompted && !nameAt(opener) && opener.calls.length === 1 &&
      callsProject(opener.calls[0], binaries);
    if (!startsShell || !nameAt(command)) {
      joined.push(command);
      continue;
    }
    const last = command.shown ? command.shown.line + command.shown.lines.length - 1 : command.endLine;
    const lines = block.lines.slice(opener.endLine + 1 - block.line, last + 1 - block.line);
    joined[joined.length - 1] = { ...opener, shown: { line: opener.endLine + 1, lines } };
  }
  return joined;
}
