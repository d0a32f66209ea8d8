import { type Diagnosis, failed, suspected } from "../case.ts";

/** Plain quotes protect what they hold, and so does a comment. */
const PROTECTED = /'[^']*'|"[^"]*"|(?<=^|\s)#.*/g;
/** In a line that does not parse, a plain quote may be paired with a typographic one. */
const SURELY_PROTECTED = /'[^'‘’]*'|"[^"“”]*"|(?<=^|\s)#.*/g;
const SUSPECT = /[“”„‘’]|(?<=^|\s)(?:-?[–—−‑]+-?)(?=[A-Za-z])|[\u00a0\u200b]/g;

export const typography: Diagnosis = ({ line: { command }, complaint, repeat }) => {
  const exposed = command.text.replace(
    command.syntaxError ? SURELY_PROTECTED : PROTECTED,
    (text) => text.replace(/[^\n]/g, " "),
  );
  const first = [...exposed.matchAll(SUSPECT)][0];
  if (!first || command.calls.some((call) => call.redirects.some(({ direction }) => direction === "heredoc"))) {
    return undefined;
  }
  const start = command.text.lastIndexOf("\n", first.index) + 1;
  const text = command.text.slice(start).split("\n", 1)[0];
  const suspects = [...exposed.slice(start, start + text.length).matchAll(SUSPECT)];
  const from = suspects[0].index;
  const last = suspects.at(-1)!;
  const to = last.index + last[0].length + text.slice(last.index + last[0].length).match(/^[\w-]*/)![0].length;
  const find = text.slice(from, to);
  const replace = suspects.reduceRight((fixed, { 0: mark, index }) => {
    const at = index - from;
    return fixed.slice(0, at) + plainFor(mark, text.slice(index + mark.length), complaint) +
      fixed.slice(at + mark.length);
  }, find);
  const what = /[“”„‘’]/.test(first[0])
    ? "a typographic quote"
    : /[\u00a0\u200b]/.test(first[0])
    ? "an invisible character"
    : "a typographic dash";
  const line = command.line + command.text.slice(0, start).split("\n").length - 1;
  const detail = `${what} (${codePoint(first[0])}) stands where the shell needs a plain one`;
  const place = { line, fix: { find, replace } };
  // Quotes that the shell can parse may be part of the text that the line passes on.
  if (command.syntaxError || !what.includes("quote")) return failed("syntax", "typography", detail, place);
  return repeat && !repeat.repairWorked ? undefined : suspected("typography", detail, place);
};

function plainFor(mark: string, rest: string, complaint: string): string {
  if (/[“”„]/.test(mark)) return '"';
  if (/[‘’]/.test(mark)) return "'";
  if (/[\u00a0\u200b]/.test(mark)) return mark === "\u00a0" ? " " : "";
  const name = rest.match(/^[\w-]*/)![0];
  return name.length === 1 || new RegExp(String.raw`[\s[]-${name}\b`).test(complaint) ? "-" : "--";
}

function codePoint(mark: string): string {
  return `U+${mark.replaceAll("-", "").codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}
