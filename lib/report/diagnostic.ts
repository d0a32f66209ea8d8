import type { Finding } from "../judge/result.ts";
import { type Paint, paintStatus, STATUS_INKS } from "./paint.ts";
import { type HeldFinding, placeOf, rerunCommand } from "./place.ts";
import { alignColumns } from "./table.ts";
import { clip, clipLines, oneLine, printable } from "./text.ts";
import { describeFix, fixLabel, groundsOf } from "./wording.ts";
import { settlementOf } from "./overrule.ts";

export interface DiagnosticOptions {
  readonly paint: Paint;
  readonly verbose: boolean;
  /** The flags that shaped this run, ready for a shell. */
  readonly rerunFlags?: readonly string[];
}

const GUTTER = 7;
const MOST_LINES = 16;
const MOST_CHARACTERS = 400;

/** A finding as a compiler would show it. */
export function diagnostic(held: HeldFinding, { paint, verbose, rerunFlags }: DiagnosticOptions): string[] {
  const { finding } = held;
  const { code, fix, hint } = finding;
  const grounds = groundsOf(finding);
  const settle = settlementOf(held);
  const rerun = rerunCommand(held, rerunFlags);
  const note = (label: string, text: string) => `${paint(label.padStart(GUTTER), "cyan")} ${paint("=", "dim")} ${text}`;
  return [
    headline(held, paint),
    ...detailLines(finding.detail).slice(1).map((line) => gutter(paint, "", line)),
    ...source(finding, paint, verbose),
    ...code === undefined ? [] : [note("exit", `${code}`)],
    ...evidence(finding, paint, verbose),
    ...grounds ? [note(grounds.label, oneLine(grounds.text))] : [],
    ...fix ? [note(fixLabel(fix), paint(oneLine(describeFix(fix, finding.line)), "green"))] : [],
    ...hint ? [note("hint", oneLine(hint))] : [],
    ...settle ? [note("settle", paint(settle, "dim"))] : [],
    ...rerun ? [note("rerun", oneLine(rerun))] : [],
  ];
}

export function headline({ check, finding }: HeldFinding, paint: Paint): string {
  const place = paint(`${oneLine(placeOf(check, finding))}:`, "bold");
  const reason = paint(`[${oneLine(finding.reason)}]`, "dim");
  return `${place} ${paintStatus(paint, finding.status)} ${detailLines(finding.detail)[0]} ${reason}`;
}

/** Every line of foreign text stands behind this bar, so that none can pass for kibble's own or start a CI command. */
function gutter(paint: Paint, label: string, text: string): string {
  return `${paint(`${label.padStart(GUTTER)} │`, "dim")}${text && ` ${text}`}`;
}

function detailLines(text: string): string[] {
  return printable(text).trim().split("\n");
}

function shown(text: string): string {
  return printable(text).replaceAll("\t", "    ");
}

function source(finding: Finding, paint: Paint, verbose: boolean): string[] {
  const { cmd, line, endLine, status } = finding;
  if (!cmd) return [];
  const lines = cmd.split("\n");
  // A finding may name one line inside a longer command; then the command's own first line is not known.
  const numbered = line !== undefined && (lines.length === 1 || endLine === line + lines.length - 1);
  const [start, end] = fixSpan(finding, lines) ?? [0, 0];
  let offset = 0;
  return lines.flatMap((text, index) => {
    const [left, right] = [Math.max(start - offset, 0), Math.min(end - offset, text.length)];
    offset += text.length + 1;
    const row = gutter(paint, numbered ? `${line + index}` : "", clip(inOneRow(text), MOST_CHARACTERS));
    if (left < right && right < MOST_CHARACTERS) {
      const marks = "^".repeat(Math.max(1, widthOf(text.slice(left, right))));
      return [
        row,
        gutter(paint, "", " ".repeat(widthOf(text.slice(0, left))) + paint(marks, STATUS_INKS[status], "bold")),
      ];
    }
    if (verbose || index < MOST_LINES) return [row];
    return index === lines.length - 1 ? [gutter(paint, "", "…"), row] : [];
  });
}

/** Where in the command the fix's `find` lies. */
function fixSpan({ fix, line = 0 }: Finding, lines: readonly string[]): [number, number] | undefined {
  if (!fix || fix.output) return undefined;
  const row = (fix.line ?? line) - line;
  if (row < 0 || row >= lines.length) return undefined;
  const start = lines.join("\n").indexOf(fix.find, lines.slice(0, row).join("\n").length);
  return start < 0 ? undefined : [start, start + fix.find.length];
}

function inOneRow(text: string): string {
  return shown(text).replaceAll("\n", " ");
}

/** In terminal cells: the table pads an empty cell to the width of the one above. */
function widthOf(text: string): number {
  return alignColumns([[`${inOneRow(text)}.`], [""]])[1].length - 1;
}

function evidence({ diff, output }: Finding, paint: Paint, verbose: boolean): string[] {
  const text = (diff ?? output)?.trimEnd();
  if (!text) return [];
  const all = verbose || diff ? shown(text).split("\n") : withoutForeignFrames(shown(text).split("\n"));
  const lines = verbose ? all : clipLines(all, MOST_LINES).map((line) => clip(line, MOST_CHARACTERS));
  const colour = (line: string) => diff && /^[-+]/.test(line) ? paint(line, line[0] === "-" ? "red" : "green") : line;
  return lines.map((line, index) => gutter(paint, index > 0 ? "" : diff ? "diff" : "output", colour(line)));
}

/** A runtime's own stack frames say nothing about the reader's line or the project. */
function withoutForeignFrames(lines: readonly string[]): string[] {
  const isForeign = (line = "") => /^\s+at .*(?:\bnode:|\/kibble\/snippets\/)/.test(line);
  return lines.flatMap((line, index) =>
    !isForeign(line) ? line : isForeign(lines[index - 1]) ? [] : "    … the runtime's own frames"
  );
}
