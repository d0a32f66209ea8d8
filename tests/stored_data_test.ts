/** The files in fixtures/version-1 were written by kibble at da5d61c. Never regenerate them. */
import { deepEqual, equal } from "node:assert/strict";
import { cpSync } from "node:fs";
import { assertExit, makeProject } from "./dogfood_support.ts";
import { ROOT, runKibble } from "./support/kibble.ts";
import { makeFolder } from "./support/repo.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

const STORED = `${ROOT}/tests/fixtures/version-1`;

Deno.test("version 1: a config still applies, and a baseline still covers its finding", async () => {
  const cwd = makeFolder({}, "pantry");
  cpSync(`${STORED}/pantry`, cwd, { recursive: true });
  const { code, report } = await runKibble(["--runtime", "host", "--json", "--baseline", ".kibble-baseline.json"], {
    cwd,
  });
  deepEqual(verdictsIn(report), ["PASS", "PASS", "PASS", "SKIP directive"]);
  deepEqual(findingsIn(report), ["FAIL docs/usage.md:11 unknown-subcommand"]);
  equal(code, 0);
});

Deno.test("version 1: the reports of shards still merge", async () => {
  const { code, report } = await runKibble(["merge", "--json", `${STORED}/shard-1.json`, `${STORED}/shard-2.json`]);
  deepEqual(findingsIn(report), ["FAIL docs/usage.md:11 unknown-subcommand"]);
  deepEqual([code, report.summary.verified, report.summary.skipped], [1, 5, 1]);
});

Deno.test("version 1: a dogfood project still runs, and remembers its failure", async () => {
  const project = makeProject({ programs: { claude: '#!/bin/sh\necho "DOGFOOD_RESULT: FAIL - no crates"\n' } });
  cpSync(`${STORED}/dogfood`, project.root, { recursive: true });
  assertExit(await project.run("read-findings"), 0, /Journey example fails/);
  assertExit(await project.run("--all"), 1, /FAIL +example: no crates/);
  assertExit(await project.run("digest"), 0, /Journey example fails.*seen in 2 sessions/);
});
