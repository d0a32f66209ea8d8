/** Proves a slip by repair: the code parses in no wrapper as it stands, and in one after a small change to a line. */
import type { SyntaxSlip } from "./language.ts";

type MendedSlip = Required<SyntaxSlip>;

export interface Grammar {
  /** What an excerpt may stand between. Nothing that is put in front has a line of its own. */
  readonly wrappers: readonly (readonly [string, string])[];
  /** Matches a comment that ends a line. */
  readonly comment: RegExp;
  /** The row at which the parser gives up, from 0. */
  stopsAt(code: string): number | undefined;
  /** What to try when it gives up at `row`. `above` is the last row of code before that. */
  repairsAt(lines: readonly string[], row: number, above: number, change: Change): MendedSlip[];
}

/** The repair that replaces a pattern in a row's code, if it matches. */
type Change = (row: number, what: string, pattern: RegExp, text: string) => MendedSlip[];

const MOST_REPAIRS = 3;

export function slipByRepair(code: string, grammar: Grammar): SyntaxSlip | undefined {
  const given = code.split("\n");
  const parsers = grammar.wrappers.map(([before, after]) => (lines: readonly string[]) =>
    grammar.stopsAt(`${before}${lines.join("\n")}\n${after}`)
  );
  if (parsers.some((stopsAt) => stopsAt(given) === undefined)) return undefined;
  for (const stopsAt of parsers) {
    let lines = given, stop = stopsAt(given), first: SyntaxSlip | undefined;
    for (let tries = 0; tries < MOST_REPAIRS && stop !== undefined; tries++) {
      const from: number = stop;
      const repair = repairsAt(lines, Math.min(from, lines.length - 1), grammar)
        .find(({ row, mended }) => (stopsAt(lines.with(row, mended)) ?? Infinity) > from);
      if (!repair) break;
      first ??= repair;
      lines = lines.with(repair.row, repair.mended);
      stop = stopsAt(lines);
    }
    if (stop === undefined) return first;
  }
}

function repairsAt(lines: readonly string[], row: number, grammar: Grammar): MendedSlip[] {
  const codes = lines.map((line) => line.replace(grammar.comment, "").trimEnd());
  // Rows that are alternatives to each other are not meant to be joined.
  if (
    lines.slice(Math.max(0, row - 2), row + 2).some((line) => /^\W*or\b/i.test(line.match(grammar.comment)?.[0] ?? ""))
  ) return [];
  const above = codes.slice(0, row).findLastIndex((code) => code !== "");
  return grammar.repairsAt(
    codes,
    row,
    above,
    (at, what, pattern, text) =>
      pattern.test(codes[at] ?? "")
        ? [{ row: at, what, mended: codes[at].replace(pattern, text) + lines[at].slice(codes[at].length) }]
        : [],
  );
}
