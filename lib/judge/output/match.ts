import { plain } from "./plain.ts";
import { masked } from "./variable.ts";

const ELISION =
  /\[\.\.\.?\]|\(\.\.\.\)|\[…\]|<(?:\.\.\.|snip)>|\[snip\]|(?<!\.)\.\.\.(?!\.)|…|(?<!\*)\*{3}(?!\*)|<(?!(?:path|date|host|version|id|time|duration|size)>)[a-z]+(?:[-_ ][a-z]+)+>/;
const REMARK = /\s+(?:#|\/\/|<--?|←) .*$/;
const ONLY_A_NOTE =
  /^(?:(?:#|\/\/) .*|<BLANKLINE>|[[(<][^\])>]*\b(?:omitted|truncated|snip\w*|more|output|etc)\b[^\])>]*[\])>]|etc\.?|:|⋮)$/i;

/** A comment, or a remark that output is left out. */
export function isOnlyANote(line: string): boolean {
  return ONLY_A_NOTE.test(line.trim());
}

export function outputLines(output: string): string[] {
  return plain(output).replace(/\n+$/, "").split("\n").map((line) => line.trimEnd());
}

export function matchesExactly(shown: readonly string[], output: string): boolean {
  return outputLines(shown.join("\n")).join("\n") === outputLines(output).join("\n");
}

/**
 * The shown lines that today's output does not have. Documents abridge, so output that they leave out is no
 * difference; nor is the order of lines, which streams and file systems shuffle.
 */
export function missingLines(shown: readonly string[], output: string): string[] {
  const actual = outputLines(output).map((line) => squeeze(masked(line)));
  const present = new Set(actual);
  const whole = actual.join("");
  const forms = (line: string) => [line, line.replace(REMARK, "")].map((form) => squeeze(masked(form)));
  const wanted = shown.filter((line) => line.trim() && !isOnlyANote(line));
  // The same text, wrapped at other places.
  if (fitting(wanted.map((line) => forms(line)[0]).join(""))(whole)) return [];
  const wraps = (form: string) => form.length > 40 && whole.includes(form);
  return wanted.filter((line) =>
    !forms(line).some((form) =>
      present.has(form) || present.has(`${form},`) || present.has(form.replace(/,$/, "")) || wraps(form) ||
      ELISION.test(form) && (/^\W*$/.test(form) || actual.some(fitting(form)))
    )
  );
}

function squeeze(text: string): string {
  return text.replaceAll(" ", "");
}

/** Tells whether a text is the pattern, with anything in place of each elision. */
function fitting(pattern: string): (text: string) => boolean {
  const [head, ...rest] = pattern.split(ELISION);
  const tail = rest.pop();
  return (text) => {
    if (tail === undefined) return text === head;
    if (!text.startsWith(head) || !text.endsWith(tail)) return false;
    let at = head.length;
    for (const part of rest) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.length - tail.length >= at;
  };
}
