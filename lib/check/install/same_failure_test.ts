import { deepEqual } from "node:assert/strict";
import { withOneAlarmEach } from "./same_failure.ts";

function failing(line, detail, own = true) {
  const findings = [{ status: "FAIL", doc: "README.md", line, detail }];
  const steps = [{ lines: [{ line, status: "FAIL" }] }];
  return { install: { own }, check: { status: "FAIL", source: "published", detail, steps, findings } };
}

Deno.test("installs of the project that fail alike give one alarm", () => {
  const checks = withOneAlarmEach([failing(1, "a"), failing(2, "a"), failing(3, "b"), failing(4, "a", false)]);
  deepEqual(checks.map(({ status, findings }) => [status, findings.length]), [["FAIL", 1], ["SKIP", 0], ["FAIL", 1], [
    "FAIL",
    1,
  ]]);
  deepEqual(checks[1].steps[0].lines[0].detail, "it fails in the same way as README.md:1");
});
