import { findLine, type Source } from "../source.ts";

/** Elements whose content may hold blank lines and fences, with what ends each. */
const VERBATIM = /<!--|<(pre|script|style|textarea)(?=[\s>]|$)/gi;

export function frontMatterLength({ line, lines }: Source): number {
  const mark = lines[0]?.trimEnd();
  if (line !== 1 || (mark !== "---" && mark !== "+++") || !/^(?:#|[\w"'-]+ ?[:=])/.test(lines[1] ?? "")) return 0;
  const close = findLine(lines, 1, (text) => text.trimEnd() === mark || text.trimEnd() === "...");
  return close < lines.length ? close + 1 : 0;
}

/** A comment or `<pre>` that is still open at `end` carries the HTML on to where it closes. */
export function endOfHtml(lines: readonly string[], from: number, end: number): { end: number; lacks?: string } {
  let closer: string | undefined;
  let index = from;
  for (; index < lines.length && (index < end || closer); index++) {
    const text = lines[index].toLowerCase();
    for (let at = 0; at >= 0;) {
      if (closer) {
        at = text.indexOf(closer, at);
        if (at >= 0) closer = undefined;
      } else {
        VERBATIM.lastIndex = at;
        const opened = VERBATIM.exec(text);
        at = opened ? opened.index + 2 : -1;
        closer = opened ? opened[1] ? `</${opened[1]}>` : "-->" : undefined;
      }
    }
  }
  return { end: index, lacks: closer };
}
