import type { Command } from "../shell/command.ts";
import { parseCommand } from "../shell/parse.ts";
import type { Answer } from "./plan.ts";

/** How cram, trycmd and their like note an exit code among the output. */
const EXIT_NOTE = /^\s*(?:\[([1-9]\d{0,2})\]|\? (\d+|failed|success|skipped|interrupted))\s*$/;

export function withoutExitNote(command: Command, language: string): { command: Command; note?: string } {
  const { shown } = command;
  if (!shown || !command.prompted) return { command };
  const leading = shown.lines[0].match(EXIT_NOTE)?.[2];
  if (leading) {
    return { command: { ...command, shown: { line: shown.line + 1, lines: shown.lines.slice(1) } }, note: leading };
  }
  // Elsewhere a lone `[1]` is as likely to be JSON.
  const trailing = shown.lines.length > 1 || /^(?:scrut|cram)$/.test(language)
    ? shown.lines.at(-1)!.match(EXIT_NOTE)?.[1]
    : undefined;
  if (!trailing) return { command };
  return { command: { ...command, shown: { ...shown, lines: shown.lines.slice(0, -1) } }, note: trailing };
}

const SYSTEM_NOTE = /(?<=\w) +\(((?:on |for )?(?:Windows|Unix|Linux|mac ?OS|OS ?X)\b[\w ,/]{0,30})\)\s*$/i;

/** Nobody types the `(Linux)` that ends a line, so it is read as a comment. */
export function withoutSystemNote(command: Command): Command {
  const note = command.text.match(SYSTEM_NOTE);
  if (!note) return command;
  const { endLine, prompted, shown, guess } = command;
  const typed = parseCommand(command.text.slice(0, note.index), command.line);
  return { ...typed, endLine, prompted, shown, guess, comment: note[1] };
}

/** In a transcript, what stands before `^D` was typed, not printed. */
export function withoutTypedInput(command: Command): { command: Command; typed?: string } {
  const end = command.shown?.lines.findIndex((line) => line.trim() === "^D") ?? -1;
  if (!command.shown || end < 1) return { command };
  const { line, lines } = command.shown;
  const shown = end + 1 < lines.length ? { line: line + end + 1, lines: lines.slice(end + 1) } : undefined;
  return { command: { ...command, shown }, typed: `${lines.slice(0, end).join("\n")}\n` };
}

const PROMPT_AND_ANSWER = /^\W*(\w.{1,120}?(?:[?:](?: ?[[(][^\])]{0,40}[\])]:?)?|[\])]:?)(?: [›»…])?)(?: (.{0,80}))?$/;

/** The shown lines that could be a prompt and its answer. Only running the line tells them from output such as `Port: 80`. */
export function answersShown({ shown, prompted }: Command): Answer[] | undefined {
  const answers = (prompted && shown?.lines.slice(0, 40) || []).flatMap((line) => {
    const [, prompt, text = ""] = line.trim().slice(0, 240).match(PROMPT_AND_ANSWER) ?? [];
    return prompt ? { prompt: prompt.replace(/ [›»…]$/, ""), text } : [];
  });
  return answers.length > 0 ? answers : undefined;
}
