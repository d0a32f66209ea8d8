import assert from "node:assert/strict";
import { broken, example, install, pass, reportOf, skip } from "../report/testdata/reports.ts";
import { exitCode, tally, verifiedOnlyInstalls } from "./outcome.ts";

const known = (check) => ({ ...check, findings: check.findings.map((finding) => ({ ...finding, baselined: true })) });
const failing = example([broken(1, "a")]);

// The checks, then the exit code without and with --strict.
const cases = {
  "a passing line": [[example([pass(1, "a")])], 0, 0],
  "an install alone": [[install()], 0, 0],
  "a FAIL": [[install(), failing], 1, 1],
  "a DRIFT that ran": [[example([broken(1, "a", "DRIFT")])], 0, 1],
  "a GAP that never ran": [[example([{ ...skip(1, "a"), status: "GAP" }])], 3, 1],
  "only skips": [[example([skip(1, "a")])], 3, 3],
  "a skip that ran": [[example([{ ...skip(1, "a"), code: 1, seconds: 1 }])], 3, 3],
  "a look-up": [[install({ kind: "brew", lookup: true })], 3, 3],
  "drift checks alone": [[install({ kind: "flag-check" }), install({ kind: "doc-coverage" })], 3, 3],
  "a build that no document describes": [[install({ kind: "checkout-build", line: undefined })], 3, 3],
  "a recipe that was given up on": [
    [install({ status: "SKIP", steps: [{ lines: [pass(1, "cd a"), skip(2, "cmake")] }] })],
    3,
    3,
  ],
  "a timeout": [[example([broken(1, "a", "TIMEOUT")])], 3, 1],
  "no checks": [[], 3, 3],
  "a baselined FAIL": [[known(failing)], 0, 0],
  "a FAIL whose baselined finding another check holds": [[install({ status: "FAIL" }), known(failing)], 0, 0],
  "an alarm with no finding anywhere": [[install({ status: "ERROR" })], 1, 1],
};
for (const [name, [checks, lenient, strict]] of Object.entries(cases)) {
  Deno.test(`exit code: ${name}`, () => {
    assert.deepEqual([false, true].map((strict) => exitCode(reportOf(checks), { strict })), [lenient, strict]);
  });
}

Deno.test("exit code: an empty shard is green", () => {
  assert.equal(exitCode(reportOf([], { empty: true }), { strict: true }), 0);
});

Deno.test("tally: a line that two checks share counts once, and skips are counted by reason", () => {
  const counts = tally(reportOf([
    example([skip(1, "shared"), skip(2, "b"), skip(3, "c", "network"), skip(4, "d", "network")], { kind: "git-clone" }),
    example([pass(1, "shared")]),
  ]));
  const skippedBy = [{ reason: "network", count: 2 }, { reason: "placeholder", count: 1 }];
  assert.deepEqual(counts, { verified: 1, skipped: 3, skippedBy });
});

Deno.test("a pass says when it rests on the install alone", () => {
  const only = (line) => verifiedOnlyInstalls(reportOf([install(), example([{ ...line, usesProject: true }])]));
  assert.deepEqual([only(skip(1, "a")), only(pass(1, "a"))], [true, false]);
});
