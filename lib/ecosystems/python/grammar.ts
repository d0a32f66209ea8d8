import { parser } from "@lezer/python";
import type { Grammar } from "../syntax_slips.ts";

export const grammar: Grammar = {
  wrappers: [["", ""], ["{", "}"], ["f(", ")"]],
  comment: /(?:^|\s)#.*/,
  stopsAt(code) {
    const cursor = parser.parse(code).cursor();
    while (cursor.next()) if (cursor.type.isError) return code.slice(0, cursor.from).split("\n").length - 1;
  },
  repairsAt: (lines, row, above, change) =>
    [above, row].flatMap((at) => [
      ...change(at, "a colon is missing", /(?<=^\s*(?:async )?(?:def|class|if|elif|for|while|with) .*[^:,(])$/, ":"),
      .../^\s+(?:\w+ ?=|["'][\w-]+["']:|[\w.]+\()/.test(lines[at + 1] ?? "")
        ? change(at, "a comma is missing", /(?<=^\s.*[\w"')\]}])$/, ",")
        : [],
      ...change(at, "a comma is missing", /(?<=\(.*["')\]\d]) (?=\w+=[^=])/, ", "),
    ]),
};
