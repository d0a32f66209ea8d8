import { codeSpan, type Inline, joinInlines, plain } from "../inline.ts";
import { countNewlines } from "../source.ts";

const MARKUP = new RegExp(
  [
    /(?<!["'])(``?)([^`]{1,1000})\1/,
    /(?:\b(?:link|xref|mailto|kbd|btn|footnote|(image)):|https?:\/\/)[^\s[\]]{0,500}\[([^[\]]{0,500})\]/,
    /<<(?:[^<>,]{1,200}, ?)?([^<>]{1,200})>>/,
    /(?<![\w*])(?<mark>\*{1,2}|_{1,2})([^\s*_][^*_`]{0,500})\k<mark>(?!\w)/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

/** `fill` replaces the references to attributes. */
export function readInline(text: string, line: number, fill: (text: string) => string): Inline {
  const parts: Inline[] = [];
  let at = 0;
  for (const { 0: all, 2: code, 3: image, 4: label, 5: reference, 7: stressed, index } of text.matchAll(MARKUP)) {
    const gap = text.slice(at, index);
    line += countNewlines(gap);
    const passedThrough = code && /^(\+{1,3})(.+)\1$/s.exec(code)?.[2];
    const words = image ? "" : label ?? reference ?? stressed;
    parts.push(plain(fill(gap)), code ? codeSpan(passedThrough || fill(code), line) : plain(fill(words)));
    line += countNewlines(all);
    at = index + all.length;
  }
  return joinInlines([...parts, plain(fill(text.slice(at)))]);
}
