import { deepEqual } from "node:assert/strict";
import { compareWithBase } from "./compare.ts";

const RESULTS = {
  pass: { status: "PASS", code: 0 },
  stale: { status: "DRIFT", code: 0, reason: "stale-output" },
  fail: { status: "FAIL", code: 1, reason: "exit-code" },
  crash: { status: "FAIL", code: 139, reason: "exit-code" },
  excused: { status: "SKIP", code: 1, reason: "network" },
  skip: { status: "SKIP", reason: "placeholder" },
  needs: { status: "SKIP", reason: "depends-on-skipped" },
};

/** A page is its lines, each as `command:result`. */
function checksOf(pages) {
  return Object.entries(typeof pages === "string" ? { "a.md": pages } : pages).map(([doc, text]) => {
    const lines = text.split(" ").map((word, index) => {
      const [cmd, result] = word.split(":");
      return { line: index + 1, endLine: index + 1, cmd, detail: "", ...RESULTS[result] };
    });
    const findings = lines.filter(({ status }) => status !== "PASS" && status !== "SKIP").map((line) => ({
      ...line,
      doc,
    }));
    return { repo: "tool", kind: "example", status: "PASS", doc, steps: [{ lines }], findings };
  });
}

for (
  const [name, base, now, expected, again = now] of [
    ["an excuse that repeats", "x:pass", "x:excused", ["1 regression"]],
    ["an excuse that does not repeat", "x:pass", "x:excused", ["1 no-longer-verified"], "x:pass"],
    ["stale output that became an error", "x:stale", "x:excused", ["1 regression"]],
    ["output that became stale", "x:pass", "x:stale", ["1 stale-output"]],
    ["an old fault", "x:fail y:stale", "y:stale z:pass x:fail", ["1 preexisting", "3 preexisting"]],
    ["another way to fail", "x:fail", "x:crash", ["1 exit-code"]],
    ["an edited line", "x:pass", "y:excused", []],
    ["a new copy of a line", "a:pass x:pass", "x:excused a:pass x:pass", []],
    ["a second copy of an old fault", "x:fail", "x:fail x:fail", ["1 preexisting", "2 exit-code"]],
    ["a move to another page", { "b.md": "x:fail y:pass" }, "x:fail y:excused", ["1 preexisting", "2 regression"]],
    ["lines behind a new skip", "x:pass y:pass z:pass", "w:skip y:needs z:needs", ["2 no-longer-verified"]],
    ["lines behind a regression", "x:pass y:pass", "x:excused y:needs", ["1 regression"]],
    ["a repair", "x:fail", "x:pass", ["fixed x"]],
    ["a fault that was only removed", "x:fail a:pass x:pass", "a:pass x:pass", []],
  ]
) {
  Deno.test(`compareWithBase: ${name}`, () => {
    const comparison = { base: checksOf(base), now: checksOf(now), nameThen: (doc) => doc };
    const { checks, fixed } = compareWithBase(comparison, checksOf(again));
    const findings = checks.flatMap((check) => check.findings)
      .map(({ line, preexisting, proof, reason }) => `${line} ${preexisting ? "preexisting" : proof ?? reason}`);
    deepEqual([...findings, ...fixed.map(({ cmd }) => `fixed ${cmd}`)], expected);
  });
}
