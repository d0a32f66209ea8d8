import assert from "node:assert/strict";
import { broken, example, pass, reportOf, skip } from "../report/testdata/reports.ts";
import { compareWithBaseline, recordBaseline } from "./baseline.ts";

const guide = example([broken(2, "guide")], { doc: "docs/guide.md" });
const baseline = recordBaseline(
  reportOf([example([pass(1, "good"), broken(5, "bad")]), guide]),
  undefined,
  "repositories",
);

function compare(checks, coverage = "documents") {
  const report = compareWithBaseline(reportOf(checks), baseline, coverage);
  const fresh = report.checks.flatMap(({ findings }) => findings).filter(({ baselined }) => !baselined);
  return {
    fresh: fresh.map(({ line, reason }) => `${line} ${reason}`),
    fixed: report.baseline.fixed.map(({ text }) => text),
  };
}

const cases = {
  "moved lines are not new": [[pass(11, "good"), broken(15, "bad")], [], []],
  "another broken line is new": [[broken(1, "good"), broken(5, "bad")], ["1 exit-code"], []],
  "a second copy is new": [[broken(5, "bad"), broken(6, "bad")], ["6 exit-code"], []],
  "another fault on the line is new, and not a fix": [[{ ...broken(5, "bad"), reason: "syntax" }], ["5 syntax"], []],
  "a line that now passes is fixed": [[pass(5, "bad")], [], ["bad"]],
  "a rewritten line is fixed": [[pass(5, "better")], [], ["bad"]],
  "a verified line that is now skipped is reported": [
    [skip(1, "good"), broken(5, "bad")],
    ["1 no-longer-verified"],
    [],
  ],
  "skipping a broken line does not fix it": [[skip(5, "bad", "directive")], ["5 no-longer-verified"], []],
  "a line that a flag left out is not reported": [[skip(1, "good", "not-selected"), broken(5, "bad")], [], []],
  "a new skipped copy is not reported": [[skip(1, "good"), pass(2, "good"), broken(5, "bad")], [], []],
};
for (const [name, [lines, fresh, fixed]] of Object.entries(cases)) {
  Deno.test(`baseline: ${name}`, () => assert.deepEqual(compare([example(lines)]), { fresh, fixed }));
}

Deno.test("baseline: only what the run looked at can be fixed", () => {
  const checks = [example([pass(1, "good")])];
  assert.deepEqual(compare(checks, "lines").fixed, []);
  assert.deepEqual(compare(checks, "documents").fixed, ["bad"]);
  assert.deepEqual(compare(checks, "repositories").fixed, ["bad", "guide"]);
  assert.deepEqual(compare([...checks, example([broken(9, "x", "ERROR")])], "repositories").fixed, []);
});

Deno.test("baseline: a clone may have any name, but several repositories are told apart", () => {
  const clone = example([broken(5, "bad")], { repo: "clone", root: "clone" });
  assert.deepEqual(compare([clone]).fresh, []);
  assert.deepEqual(compare([clone, example([pass(1, "good")])]).fresh, ["5 exit-code"]);
});

Deno.test("baseline: comparing twice changes nothing", () => {
  const once = compareWithBaseline(reportOf([example([skip(1, "good"), broken(5, "bad")])]), baseline, "documents");
  assert.deepEqual(compareWithBaseline(once, baseline, "documents"), once);
});

Deno.test("baseline: recording part of a repository keeps the rest, and never an ERROR", () => {
  const texts = (lines) =>
    recordBaseline(reportOf([example(lines)]), baseline, "documents").findings.map(({ text }) => text);
  assert.deepEqual(texts([broken(3, "new")]), ["new", "guide"]);
  assert.deepEqual(texts([broken(3, "new", "ERROR")]), ["bad", "guide"]);
});
