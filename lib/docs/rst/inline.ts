import { codeSpan, type Inline, joinInlines, plain } from "../inline.ts";
import { countNewlines } from "../source.ts";

const MARKUP =
  /``((?:[^`]|`(?!`)){1,1000}`?)``|(?::([\w:+.-]{1,40}):)?`([^`]{1,1000})`(_{0,2})|(?<![\w*])(\*{1,2})([^\s*][^*]{0,1000})\5(?!\w)|\\([^\n])/g;
const CODE_ROLES = /^(?:code|literal|samp|command|program|option|file|envvar|std:option|bash|sh|shell|console)$/;

export function readInline(text: string, line: number): Inline {
  const parts: Inline[] = [];
  let at = 0;
  for (
    const { 0: all, 1: literal, 2: role, 3: interpreted, 4: link, 6: stressed, 7: escaped, index } of text.matchAll(
      MARKUP,
    )
  ) {
    const gap = text.slice(at, index);
    line += countNewlines(gap);
    parts.push(plain(gap));
    if (literal) parts.push(codeSpan(literal, line));
    else if (!interpreted) parts.push(plain(stressed ?? escaped.trim()));
    else if (!link && (!role || CODE_ROLES.test(role))) {
      parts.push(codeSpan(role === "option" ? withoutTarget(interpreted) : interpreted, line));
    } else parts.push(plain(withoutTarget(interpreted)));
    line += countNewlines(all);
    at = index + all.length;
  }
  return joinInlines([...parts, plain(text.slice(at))]);
}

function withoutTarget(reference: string): string {
  const start = reference.endsWith(">") ? reference.lastIndexOf("<") : -1;
  if (start <= 0) return reference;
  const label = reference.slice(0, start).trimEnd();
  return label + "\n".repeat(countNewlines(reference.slice(label.length)));
}
