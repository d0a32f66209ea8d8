import { deepEqual, equal } from "node:assert/strict";
import { applyEdits, editsFor, lineAfter } from "./edit.ts";

const fixed = (text, ...findings) => applyEdits(text, editsFor(text, findings));
const output = (line, find, replace) => ({ line: line - 1, fix: { line, find, replace, output: true } });

Deno.test("no other byte changes", () => {
  equal(fixed("\uFEFF-a\r\n-a -a\r\n-a", { line: 2, fix: { find: "-a", replace: "$&" } }), "\uFEFF-a\r\n$& -a\r\n-a");
  equal(fixed("cat t.toml | t run", { line: 1, fix: { find: "t", replace: "u" } }), "cat t.toml | u run");
  equal(fixed("a\nb\n", { line: 1, fix: { find: "b", replace: "c" } }), "a\nb\n");
});

Deno.test("shown output keeps its margin and line ends", () => {
  const text = "> $ t\r\n> old\r\n> ```\r\n";
  equal(fixed(text, output(2, "old", "one\n\ntwo")), "> $ t\r\n> one\r\n>\r\n> two\r\n> ```\r\n");
  deepEqual([1, 3].map((line) => lineAfter(line, editsFor(text, [output(2, "old", "a\nb")]))), [1, 4]);
});

Deno.test("new output cannot close its block, add a command or drive a terminal", () => {
  equal(fixed("$ t\nold\n```", output(2, "old", "```\n\x1b]0;x\x07")), "$ t\n    ```\n]0;x\n```");
  for (const today of ["$ rm -r x", "</pre>"]) equal(fixed("$ t\nold\n", output(2, "old", today)), "$ t\nold\n");
});
