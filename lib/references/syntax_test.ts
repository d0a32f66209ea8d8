import { equal, ok } from "node:assert/strict";
import { fence } from "../../tests/support/plan.ts";
import { testReferences } from "../../tests/support/references.ts";
import { grammar } from "../ecosystems/node/grammar.ts";
import { slipByRepair } from "../ecosystems/syntax_slips.ts";
import { languageNamed } from "../plan/languages/mod.ts";
import { unmatchedIn } from "./syntax.ts";
import * as fc from "fast-check";

const post = (body) => fence(`curl localhost:3000 -H 'Content-Type: application/json' -d '${body}'`);

testReferences("a slip within a fragment", {}, {
  finds: [
    [fence("total(rows))\nshow(rows)", "python"), "3 it does not parse: ) closes nothing"],
    [fence("total([1, 2)", "python"), "3 it does not parse: ) stands where a [ is still open"],
    [fence(">>> show(total(rows)\n3", "pycon"), "3 it does not parse: a ( is never closed"],
    [fence('show("total, rows)\nshow(rows)', "python"), "3 it does not parse: a string is never closed"],
    [fence("total({\n  width: 1\n  height: 2,\n});", "js"), "4 it does not parse: a comma is missing"],
    [fence("show(total(rows);", "ts"), "3 it does not parse: a ) is missing"],
    [
      fence("on((event) => {\n  await event.send();\n});", "js"),
      "3 it does not parse: await stands in a function that is not async",
    ],
    [fence("def show(rows)\n    pass", "python"), "3 it does not parse: a colon is missing"],
    [fence('show(\n    name="a"\n    width=2,\n)', "python"), "4 it does not parse: a comma is missing"],
    [
      "Edit `editor.json`:" + fence('{\n  "a": 1 // one\n  "b": 2,\n}', "jsonc"),
      "4 this is not JSON: a comma is missing",
    ],
    [post('{"a": 1 "b": 2}'), "3 the request's body is not JSON"],
  ],
  leaves: [
    fence("total(\n    rows,\n    ...", "python"),
    fence("    width=2,\n)", "python"),
    fence('show(":)")  # 1) first', "python"),
    fence(">>> total(rows)\n(0, 1]", "pycon"),
    fence("def show(rows) -> None", "python"),
    fence("class Table(rows, width=80)", "python"),
    "Edit `editor.json`:" + fence('"a": 1, // one\n"b": 2,', "jsonc"),
    fence(">>> cut(rows)\n    (0, 1]", "pycon"),
    fence("In [1]: cut(rows)\nOut[1]: (0, 1]", "python"),
    fence("total({\n  width: 1\n  // or\n  width: 2\n});", "js"),
    fence("total({\n  width: number\n  height: number\n});", "ts"),
    fence("f(g(1'000), 2'000);", "cpp"),
    fence("[tool.tool]\nversion = VERSION", "toml"),
    "This is invalid:" + fence("a: b: c", "yaml"),
    "## Changelog" + post('{"a": 1 "b": 2}'),
    post('{"a": USER_ID}'),
    fence("width: 1,\nheight: 2,", "js"),
    fence("total(rows: Row[], settings?: Settings): number", "ts"),
    "This no longer works:" + fence("total(rows))", "python"),
    post('{"a": 1, ...}'),
    post('{"a": $COUNT}'),
  ],
});

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("row", "1", '")"', "'(['"),
    fc.tuple(fc.constantFrom("f(_)", "[_]", "f(\n  _\n)"), fc.array(tie("expression"), { maxLength: 3 }))
      .map(([shape, parts]) => shape.replace("_", parts.join(", "))),
  ),
}));
const findSyntaxSlip = (code) => slipByRepair(code, grammar);
const SEEDED = { seed: 23, numRuns: 100 };

Deno.test("code that parses has no slip, and one more bracket is found", () => {
  const python = languageNamed("python");
  fc.assert(
    fc.property(expression, (text) => {
      const code = `x = g(${text})`;
      equal(unmatchedIn(code.split("\n"), python), undefined);
      equal(findSyntaxSlip(code), undefined);
      ok(unmatchedIn(`x = g(g(${text})`.split("\n"), python));
      ok(findSyntaxSlip(`${code})`));
    }),
    SEEDED,
  );
});

Deno.test("a slip in any text is on one of its lines", () => {
  const text = fc.string({ unit: fc.constantFrom(..."()[]{}\"',:;a1 \n#/"), maxLength: 40 });
  fc.assert(
    fc.property(text, (code) => {
      const lines = code.split("\n");
      for (const slip of [unmatchedIn(lines, languageNamed("python")), findSyntaxSlip(code)]) {
        ok(slip === undefined || slip.row in lines);
      }
    }),
    SEEDED,
  );
});
