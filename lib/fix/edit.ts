import { readPrompt } from "../shell/prompt.ts";
import type { Finding } from "../judge/result.ts";

/** Whole lines of a document and what takes their place. Lines keep their own line ends. */
export interface Edit {
  readonly finding: Finding;
  readonly line: number;
  readonly removed: number;
  readonly added: readonly string[];
}

/** What would end the block in one markup or another. Four spaces before it make it text again. */
const CLOSES_BLOCK = /^ {0,3}(?:`{3}|~{3}|:{3}|-{4,}$|\.{4,}$|\/\/\/$)/;
const CLOSES_HTML = /<\/(?:pre|code|CodeBlock)\b/i;

/** The edits for some findings of one document, in its order. A fix that does not fit the text gives none. */
export function editsFor(text: string, findings: readonly Finding[]): Edit[] {
  const lines = splitLines(text);
  const edits = findings.flatMap((finding) => (finding.fix?.output ? outputEdit : wordEdit)(lines, finding) ?? [])
    .sort((one, other) => one.line - other.line);
  return edits.filter((edit, index) => index === 0 || edits[index - 1].line + edits[index - 1].removed <= edit.line);
}

export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits.reduceRight(
    (lines, { line, removed, added }) => lines.toSpliced(line - 1, removed, ...added),
    splitLines(text),
  ).join("");
}

/** Where a line stands once the edits are made. */
export function lineAfter(line: number, edits: readonly Edit[]): number {
  return edits.filter((edit) => edit.line + edit.removed <= line).reduce(
    (at, edit) => at + edit.added.length - edit.removed,
    line,
  );
}

function splitLines(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

function wordEdit(lines: readonly string[], finding: Finding): Edit | undefined {
  const { fix, line: first, endLine } = finding;
  const start = fix?.line ?? first;
  if (!fix || start === undefined) return undefined;
  for (let line = start; line <= Math.max(start, endLine ?? start); line++) {
    const text = lines[line - 1] ?? "";
    const at = placeOf(fix.find, text);
    if (at >= 0) {
      return { finding, line, removed: 1, added: [text.slice(0, at) + fix.replace + text.slice(at + fix.find.length)] };
    }
  }
}

/** Where the text stands as a word of its own, or else first: `tool` is not to be found in `tool.toml`. */
function placeOf(find: string, text: string): number {
  for (let at = text.indexOf(find); at >= 0; at = text.indexOf(find, at + 1)) {
    if (!/[\w./-]/.test((text[at - 1] ?? "") + (text[at + find.length] ?? ""))) return at;
  }
  return text.indexOf(find);
}

function outputEdit(lines: readonly string[], finding: Finding): Edit | undefined {
  const { find, replace, line = 0 } = finding.fix!;
  const shown = find.split("\n");
  const old = lines.slice(line - 1, line - 1 + shown.length);
  const bodies = old.map((text) => text.replace(/\r?\n$|\r$/, ""));
  const margins = shown.flatMap((text, index) =>
    text.trim() ? [bodies[index]?.endsWith(text) ? bodies[index].slice(0, -text.length) : "?"] : []
  );
  // Anything but indentation before the output, or an escape within it, is markup that a rewrite would have to know.
  if (margins.length === 0 || !margins.every((margin) => /^[\s>]*$/.test(margin))) return undefined;
  const today = replace === ""
    ? []
    : replace.replace(/[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, "").split("\n");
  if (today.some((text) => CLOSES_HTML.test(text) || readPrompt(text, () => false)?.kind === "sure")) return undefined;
  const ending = lines[0].match(/\r?\n$|\r$/)?.[0] ?? "\n";
  const added = today.map((text, index) => {
    const body = text === "" ? margins[0].trimEnd() : margins[0] + (CLOSES_BLOCK.test(text) ? "    " : "") + text;
    return body + (index === today.length - 1 ? old.at(-1)!.slice(bodies.at(-1)!.length) : ending);
  });
  return { finding, line, removed: shown.length, added };
}
