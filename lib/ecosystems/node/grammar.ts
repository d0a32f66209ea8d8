import { parse } from "acorn";
import { transform } from "sucrase";
import type { Grammar } from "../syntax_slips.ts";

const FUNCTION_START = /\bfunction\b|(?:\([^()]*\)|\b\w+) ?=>/;

export const grammar: Grammar = {
  wrappers: [["", ""], ["(", ")"], ["({", "})"], ["class A {", "}"], ["async function* a() {", "}"]],
  comment: /(?:^|\s)\/\/.*/,
  stopsAt(code) {
    try {
      // Taking the types out finds few errors, so what is left is parsed again.
      const plain = transform(code, { transforms: ["typescript", "jsx"], disableESTransforms: true }).code;
      parse(plain, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true });
    } catch (error) {
      const { loc, message } = error as SyntaxError & { loc?: { line: number } };
      if (!/already been declared|Duplicate export/.test(message)) return (loc?.line ?? 1) - 1;
    }
  },
  repairsAt(lines, row, above, change) {
    const isEntry = /^\s+["']?[\w-]+["']?(?::|\(.*\{$)/.test(lines[row]) && /^\s/.test(lines[above] ?? "") &&
      // A type's members need no commas.
      !/: (?:string|number|boolean)\b/.test(lines[above]);
    const start = /\bawait /.test(lines[row])
      ? lines.slice(0, row + 1).findLastIndex((line) => FUNCTION_START.test(line))
      : -1;
    return [
      ...isEntry ? change(above, "a comma is missing", /(?<=[^,;]);?$/, ",") : [],
      ...change(start, "await stands in a function that is not async", FUNCTION_START, "async $&"),
      ...[row, above].flatMap((at) => [
        ...change(at, "a ) is missing", /(?<=\(.*[^,;({[]|\}|\))(;?)$/, ")$1"),
        ...change(at, "a ) closes nothing", /(?<=\S)\)(;?)$/, "$1"),
      ]),
    ];
  },
};
