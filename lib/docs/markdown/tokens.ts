import { getDefaults, Lexer, type MarkedToken, type Token, Tokenizer } from "marked";
import { countNewlines } from "../source.ts";

/** In lines. A longer one is read as several. */
const LONGEST_PARAGRAPH = 128;
const MOST_COLUMNS = 64;

/** marked gives no positions, so it is asked for one token at a time, and for inline tokens only when they are wanted. */
class ShallowLexer extends Lexer {
  override inline(): Token[] {
    return [];
  }
}

const tokenizer = new Tokenizer();
new ShallowLexer({ ...getDefaults(), tokenizer });

/** A heading, paragraph, table, link definition or piece of HTML. It ends at the latest before a line that `ends` it. */
export function leafAt(
  lines: readonly string[],
  index: number,
  ends: (text: string) => boolean,
): MarkedToken | undefined {
  // marked's rules look far ahead, so it sees a few lines, and more only while the token may go on.
  for (let size = 8;; size *= 4) {
    let limit = index + 1;
    while (limit < lines.length && limit - index < size && !ends(lines[limit])) limit++;
    const text = lines.slice(index, limit).map(clipSpaces).join("\n");
    const token = firstToken(text);
    const mayGoOn = token && limit - index === size && lineCount(token) >= size - 1;
    if (!mayGoOn || (token.type === "paragraph" && size >= LONGEST_PARAGRAPH)) return token;
  }
}

/** marked's larger rules take milliseconds to compile, so each is tried only on text that has its mark. */
function firstToken(text: string): MarkedToken | undefined {
  return tokenizer.heading(text) ?? (/^\s*</.test(text) ? tokenizer.html(text) : undefined) ??
    (/^\s*\[/.test(text) ? tokenizer.def(text) : undefined) ??
    (isTooWideForTable(text) ? undefined : tokenizer.table(text)) ??
    (/\n[ \t]*[=-]+[ \t]*(?:\n|$)/.test(text) ? tokenizer.lheading(text) : undefined) ?? tokenizer.paragraph(text);
}

/** marked fills every row out to the header's width, so a few bytes could make millions of cells. */
function isTooWideForTable(text: string): boolean {
  return text.split("\n", 1)[0].split("|").length > MOST_COLUMNS;
}

function clipSpaces(text: string): string {
  return text.length > 200 ? text.replace(/[ \t]{40,}/g, "    ") : text;
}

export function lineCount(token: MarkedToken): number {
  return countNewlines(token.raw) + (token.raw.endsWith("\n") ? 0 : 1);
}
