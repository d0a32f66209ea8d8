import assert from "node:assert/strict";
import { undocumented } from "./coverage.ts";
import { outcome } from "./drift_finding.ts";
import { reconcile } from "./reconcile.ts";

const doc = "README.md";
const fix = { find: "--cuont", replace: "--count", guess: false };
const gone = (line, subject = {}, more = {}) => ({
  status: "DRIFT",
  doc,
  line,
  reason: "unknown-flag",
  detail: "t add has no flag --cuont",
  fix,
  subject: { command: "t add", name: "--cuont", ...subject },
  ...more,
});
const flagCheck = (...findings) => ({ kind: "flag-check", ...outcome("3 cited flags ok", findings) });
const example = (line, findings = []) => ({ kind: "example", doc, steps: [{ lines: [line] }], findings });
const failed = (reason) =>
  example({ line: 4, endLine: 6, status: "FAIL", code: 2, reason }, [{ status: "FAIL", doc, line: 4, reason }]);
const passed = example({ line: 4, endLine: 4, status: "PASS", code: 0 });

Deno.test("a command that failed takes over the drift finding on any of its lines", () => {
  const [ran, flags] = reconcile([failed("exit-code"), flagCheck(gone(5))]);
  assert.deepEqual(ran.findings, [
    { status: "FAIL", doc, line: 4, reason: "unknown-flag", detail: gone(5).detail, fix: { ...fix, line: 5 } },
  ]);
  assert.equal(ran.steps[0].lines[0].reason, "unknown-flag");
  assert.deepEqual([flags.status, flags.findings], ["PASS", []]);
  assert.equal(flags.detail, "3 cited flags ok; 1 reported where it ran");
});

Deno.test("a finding about something else keeps its reason, and stays the line's only one", () => {
  const [ran, flags] = reconcile([failed("missing-file"), flagCheck(gone(4), gone(9))]);
  assert.deepEqual(ran, failed("missing-file"));
  assert.deepEqual([flags.status, flags.findings.map(({ line }) => line)], ["DRIFT", [9]]);
});

Deno.test("a line that passed vouches for its flag on its subcommand, everywhere", () => {
  const others = [gone(9), gone(10, { command: "t", anywhere: true }), gone(11, { command: "t list" })];
  const [, flags] = reconcile([passed, flagCheck(gone(4), ...others)]);
  assert.deepEqual(flags.findings.map(({ line }) => line), [11]);
  assert.equal(flags.detail, "3 cited flags ok; 1 line drifted");
});

Deno.test("it does not vouch for a typo that the program is known to ignore", () => {
  assert.equal(reconcile([passed, flagCheck(gone(4, { silent: true }))])[1].status, "DRIFT");
});

Deno.test("stale output covers a pasted help screen's drift", () => {
  const stale = { status: "DRIFT", doc, line: 4, reason: "stale-output", fix: { output: true, line: 5, find: "a\nb" } };
  const [, flags] = reconcile([
    example({ line: 4, endLine: 4, status: "DRIFT" }, [stale]),
    flagCheck(gone(6), gone(7)),
  ]);
  assert.deepEqual(flags.findings.map(({ line }) => line), [7]);
});

Deno.test("a renamed subcommand is not also undocumented, and the rest share one finding", () => {
  const gaps = (...names) => ({
    kind: "doc-coverage",
    ...outcome("2 commands documented", names.map((name) => ({ ...undocumented([name]), doc, line: 1 }))),
  });
  const renamed = flagCheck(gone(9, { command: "t", name: "show", repair: "list" }));
  assert.equal(reconcile([renamed, gaps("t list")])[1].status, "PASS");
  const [, coverage] = reconcile([renamed, gaps("t list", "t pop", "t peek")]);
  assert.deepEqual(coverage.findings.map(({ detail }) => detail), [
    "help lists t pop, t peek, which no document mentions",
  ]);
  assert.equal(coverage.detail, "2 commands documented; 2 in no document");
});
