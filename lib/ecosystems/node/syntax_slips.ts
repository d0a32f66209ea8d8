/** Proves a slip by repair: the code parses in no setting as it stands, and in one after a small change to a line. */
import { parse } from "acorn";
import { transform } from "sucrase";
import type { SyntaxSlip } from "../language.ts";

/** What an excerpt may be part of. Nothing that is put in front has a line of its own. */
const SETTINGS = [["", ""], ["(", ")"], ["({", "})"], ["class A {", "}"], ["async function* a() {", "}"]];
const FUNCTION_START = /\bfunction\b|(?:\([^()]*\)|\b\w+) ?=>/;
const MOST_REPAIRS = 3;

/** The row at which the parser gave up in a setting. */
function stopsAt(lines: readonly string[], [before, after]: readonly string[]): number | undefined {
  const code = `${before}${lines.join("\n")}\n${after}`;
  try {
    // Taking the types out finds few errors, so what is left is parsed again.
    const plain = transform(code, { transforms: ["typescript", "jsx"], disableESTransforms: true }).code;
    parse(plain, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true });
  } catch (error) {
    const { loc, message } = error as SyntaxError & { loc?: { line: number } };
    if (!/already been declared|Duplicate export/.test(message)) return (loc?.line ?? 1) - 1;
  }
}

function codeOf(line: string): string {
  return line.replace(/(?:^|\s+)\/\/.*|\s+$/, "");
}

function repairsAt(lines: readonly string[], row: number): Required<SyntaxSlip>[] {
  const above = lines.slice(0, row).findLastIndex((line) => codeOf(line).trim() !== "");
  const change = (at: number, what: string, pattern: RegExp, text: string) => {
    const code = codeOf(lines[at] ?? "");
    return pattern.test(code)
      ? [{ row: at, what, mended: code.replace(pattern, text) + lines[at].slice(code.length) }]
      : [];
  };
  const isEntry = /^\s+["']?[\w-]+["']?(?::|\(.*\{$)/.test(lines[row] ?? "") && /^\s/.test(lines[above] ?? "");
  const start = /\bawait /.test(lines[row] ?? "")
    ? lines.slice(0, row + 1).findLastIndex((line) => FUNCTION_START.test(line))
    : -1;
  return [
    ...isEntry ? change(above, "a comma is missing", /(?<=[^,;]);?$/, ",") : [],
    ...start >= 0 ? change(start, "await stands in a function that is not async", FUNCTION_START, "async $&") : [],
    ...[row, above].flatMap((at) => [
      ...change(at, "a ) is missing", /(?<=\(.*[^,;({[]|\}|\))(;?)$/, ")$1"),
      ...change(at, "a ) closes nothing", /(?<=\S)\)(;?)$/, "$1"),
    ]),
  ];
}

export function findSyntaxSlip(code: string): SyntaxSlip | undefined {
  const given = code.split("\n");
  const stops = SETTINGS.map((setting) => stopsAt(given, setting));
  if (stops.includes(undefined)) return undefined;
  for (const [index, setting] of SETTINGS.entries()) {
    let lines = given, stop = stops[index], first: SyntaxSlip | undefined;
    for (let tries = 0; tries < MOST_REPAIRS && stop !== undefined; tries++) {
      const from: number = stop;
      const repair = repairsAt(lines, Math.min(from, lines.length - 1))
        .find(({ row, mended }) => (stopsAt(lines.with(row, mended), setting) ?? Infinity) > from);
      if (!repair) break;
      first ??= repair;
      lines = lines.with(repair.row, repair.mended);
      stop = stopsAt(lines, setting);
    }
    if (stop === undefined) return first;
  }
}
