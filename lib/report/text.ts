import { count } from "../repo/count.ts";

// deno-lint-ignore no-control-regex
const COLOURS = /\x1b\[[\d;:]*[mK]/g;
/** Controls, bidi overrides, invisible spaces, and what XML cannot hold. Joiners stay: scripts and emoji need them. */
const UNPRINTABLE = /[[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\ufeff\ufffe\uffff]--[\n\t]]/gv;

/** Text from a document or a container, made safe to show anywhere: colours go, and other controls are spelt out. */
export function printable(text: string): string {
  return text.replace(COLOURS, "").replace(/\r\n?/g, "\n").replace(UNPRINTABLE, (character) => {
    return character <= "\xff" ? `\\x${hex(character, 2)}` : `\\u${hex(character, 4)}`;
  });
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, (space) => /[\n\t]/.test(space) ? " " : space).trim();
}

/** JSON that is safe to print: the same value, with anything that a terminal or a CI runner would act on escaped. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2)
    .replace(UNPRINTABLE, (character) => `\\u${hex(character, 4)}`)
    .replaceAll("##[", "#\\u0023[") + "\n";
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** For XML and HTML, as content or as an attribute. */
export function markupText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** Keeps both ends of a long text: the first lines say what went wrong, the last how it ended. */
export function clipLines(lines: readonly string[], most: number): readonly string[] {
  if (lines.length <= most) return lines;
  const head = Math.floor(most / 3);
  const tail = most - head - 1;
  return [...lines.slice(0, head), `… ${count(lines.length - head - tail, "more line")}`, ...lines.slice(-tail)];
}

export { count };

export function duration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)}s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole}s` : `${Math.floor(whole / 60)}m${String(whole % 60).padStart(2, "0")}s`;
}

function hex(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, "0");
}

/** Joins groups of lines with a blank line between them, leaving out the empty ones. */
export function paragraphs(groups: readonly (readonly string[])[]): string {
  return groups.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`).join("\n");
}
