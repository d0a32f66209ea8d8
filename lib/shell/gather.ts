import type { Command } from "./command.ts";
import { parseCommand } from "./parse.ts";

/** Keeps the work linear when a quote or bracket never closes. */
const MAX_ATTEMPTS = 64;
const MAX_LINES = 2000;

/** A backslash that was meant to continue the line, though a space or a comment follows it. */
export const SPOILED_BACKSLASH = /\\[ \t\u00a0]+(?:#.*)?$/;

/** For each way to be unfinished, what a later line must hold to finish it. */
const CLOSERS: readonly (readonly [RegExp, RegExp])[] = [
  [/single quote|ANSI/, /'/],
  [/double quote/, /"/],
  [/backtick/, /`/],
  [/^expected command after '(?:\|&?|&&|\|\|)'/, /^\s*[^\s#]/],
  [/^unterminated|^expected (?!redirect)/, /[)}\]]|\b(?:done|fi|esac)\b/],
];

/**
 * Reads the command that starts with `first`, taking as many more lines as bash would. `next(n)` gives the nth line
 * after it, or undefined where the input must end. A command that never closes keeps to its own lines.
 */
export function gatherCommand(
  first: string,
  line: number,
  next: (offset: number, inHeredoc: boolean) => string | undefined,
): Command {
  const lines = [first];
  let shortest: Command | undefined;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    for (let more; lines.length < MAX_LINES && (more = next(lines.length, false)) !== undefined;) {
      if (!continues(lines, more)) break;
      lines.push(more);
    }
    const command = parseCommand(lines.join("\n"), line);
    if (!command.syntaxError) return command;
    shortest ??= command;
    const delimiter = command.syntaxError.match(/^the heredoc never ends with (.*)/)?.[1];
    const closer = CLOSERS.find(([error]) => error.test(command.syntaxError!))?.[1];
    if (delimiter === undefined && !closer) break;
    let more: string | undefined;
    do {
      more = lines.length < MAX_LINES ? next(lines.length, delimiter !== undefined) : undefined;
      if (more !== undefined) lines.push(more);
    } while (more !== undefined && !(delimiter === undefined ? closer!.test(more) : more.trim() === delimiter));
    // As in bash, a heredoc with no end takes all that follows.
    if (more === undefined) return delimiter === undefined ? shortest : parseCommand(lines.join("\n"), line);
  }
  return shortest!;
}

/** Broken continuations stay with their command, so that one fault gives one alarm. */
function continues(lines: readonly string[], next: string): boolean {
  const last = lines.at(-1)!;
  if (/(?<!\\)(?:\\\\)*\\$/.test(last)) return !/^\s*#|\s#\s[^'"]*$/.test(last) || /^\s+-/.test(next);
  if (SPOILED_BACKSLASH.test(last)) return /^\s+\S|^[-|&>]/.test(next);
  const amidContinuations = lines.at(-2)?.endsWith("\\") || next.endsWith("\\");
  return amidContinuations === true && /^\s+--?[a-z]/i.test(next);
}
