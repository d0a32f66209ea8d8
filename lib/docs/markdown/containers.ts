import { findLine, indentOf, isBlank, outdent, type Source } from "../source.ts";
import { FENCE } from "./fence.ts";

// marked's own rules for lists and quotes rewrite the tabs in code, and take quadratic time over unindented lines.

const QUOTE = /^ {0,3}>[ \t]?/;
const BULLET = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/;
const STARTS_BLOCK = /^ {0,3}(?:[>|]|<[a-z/!]|#{1,6}(?:\s|$)|[-*_=]{3}|:::|!!!|\?\?\?|\{[%{/])/i;

interface Container {
  /** Its lines, without the marks and indentation that it adds. */
  readonly content: Source;
  readonly kind: "item" | "other";
}

export function isRule(text: string): boolean {
  return /^ {0,3}[-*_][-*_ \t]{2,500}$/.test(text) && /^(?:-{3,}|\*{3,}|_{3,})$/.test(text.replace(/[ \t]/g, ""));
}

/** The quote or list item that starts at `index`. */
export function containerAt({ doc, line, lines }: Source, index: number): Container | undefined {
  const isQuote = QUOTE.test(lines[index]);
  const content = isQuote ? quoted(lines, index) : listed(lines, index);
  return content && { content: { doc, line: line + index, lines: content }, kind: isQuote ? "other" : "item" };
}

/** A paragraph may go on without the container's mark or indentation. */
function continuesParagraph(previous: string, text: string): boolean {
  const endsParagraph = (line: string): boolean => isBlank(line) || FENCE.test(line) || STARTS_BLOCK.test(line);
  return !endsParagraph(previous) && !endsParagraph(text) && !BULLET.test(text);
}

function quoted(lines: readonly string[], index: number): string[] {
  const content = [lines[index].replace(QUOTE, "").replace(/^\[!(\w+)\]/, "$1")];
  for (let at = index + 1; at < lines.length; at++) {
    if (!QUOTE.test(lines[at]) && !continuesParagraph(content.at(-1)!, lines[at])) break;
    content.push(lines[at].replace(QUOTE, ""));
  }
  return content;
}

function listed(lines: readonly string[], index: number): string[] | undefined {
  const bullet = BULLET.exec(lines[index])?.[0].length;
  if (!bullet) return undefined;
  const padded = " ".repeat(bullet) + lines[index].slice(bullet);
  const margin = isBlank(padded) || indentOf(padded) > bullet + 4 ? bullet + 1 : indentOf(padded);
  const content = [outdent(padded, margin).replace(/^\[[ xX]\] /, "")];
  let fenceEnd = endOfFence(lines, index, content[0]);
  for (let at = index + 1; at < lines.length; at++) {
    const text = lines[at];
    const belongs = at < fenceEnd || isBlank(text) || indentOf(text) >= margin;
    if (!belongs && !continuesParagraph(content.at(-1)!, text)) break;
    content.push(outdent(text, margin));
    if (at >= fenceEnd) fenceEnd = endOfFence(lines, at, text);
  }
  return content;
}

/** Authors often indent an item's fence but not all that is in it. Ending the item there would turn prose into code. */
function endOfFence(lines: readonly string[], index: number, opening: string): number {
  const mark = FENCE.exec(opening)?.[1];
  if (!mark) return 0;
  const next = findLine(lines, index + 1, (text) => /```|~~~/.test(text));
  return lines[next]?.trim() === mark ? next + 1 : 0;
}
