import { deepEqual } from "node:assert/strict";
import { doubtingPins } from "./pinned.ts";

function installed(cmd, status) {
  const findings = status === "FAIL" ? [{ status, proof: "self-contained" }] : [];
  return {
    install: { own: true, kind: "pip-install", cmd, modules: cmd.split(" ").slice(2) },
    check: { status, findings, steps: [{ lines: [{ status }] }] },
  };
}

function statuses(...results) {
  return doubtingPins(results).map(({ check }) => [check, check.steps[0].lines[0], ...check.findings])
    .map((parts) => [...new Set(parts.map(({ status }) => status))].join());
}

Deno.test("a pinned release that fails is only doubted beside a newer one that works", () => {
  const pinned = installed("pip install tally==0.3", "FAIL");
  deepEqual(statuses(pinned, installed("pip install tally", "PASS")), ["SUSPECT", "PASS"]);
  deepEqual(statuses(pinned, installed("pip install tally==0.4", "PASS")), ["FAIL", "PASS"]);
  deepEqual(statuses(pinned, installed("pip install tally", "FAIL")), ["FAIL", "FAIL"]);
  deepEqual(statuses(pinned), ["FAIL"]);
  const pinsAnother = installed("pip install tally numpy<2", "FAIL");
  deepEqual(statuses(pinsAnother, installed("pip install tally", "PASS")), ["FAIL", "PASS"]);
});
