import assert from "node:assert/strict";
import { annotations } from "./annotations.ts";
import { broken, example, HOSTILE, reportOf, TYPICAL, UNSAFE } from "./testdata/reports.ts";

const heads = (report, strict = false) =>
  annotations(report, { strict }).trimEnd().split("\n").map((line) => line.split("::")[1]);

Deno.test("annotations: errors and warnings on the exact line", () => {
  assert.deepEqual(heads(TYPICAL), [
    "error file=README.md,line=42,endLine=43,title=kibble%3A FAIL unknown-flag",
    "warning file=docs/first steps.md,line=7,endLine=7,title=kibble%3A DRIFT stale-output",
  ]);
  assert.match(heads(TYPICAL, true)[1], /^error /);
});

Deno.test("annotations: hostile text adds no command and no property", () => {
  assert.doesNotMatch(annotations(HOSTILE, { strict: false }), new RegExp(`${UNSAFE.source}|##\\[`, "u"));
  assert.deepEqual(heads(HOSTILE).map((head) => head.split(",").length), [4, 4]);
  assert.match(annotations(HOSTILE, { strict: false }), /100%25%0A/);
});

Deno.test("annotations: stay within GitHub's limits, and count the rest", () => {
  const lines = Array.from({ length: 14 }, (_, at) => ({ ...broken(at + 1, "a"), output: "x".repeat(9000) }));
  const commands = annotations(reportOf([example(lines)]), { strict: false }).trimEnd().split("\n");
  assert.equal(commands.length, 11);
  assert.match(commands[10], /^::notice .*4 more findings/);
  assert.ok(commands.every((command) => command.split("::")[2].length <= 4096));
});
