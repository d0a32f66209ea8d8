import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../lib/version.ts";
import { ROOT, runKibble, runProgram } from "./support/kibble.ts";
import { assertRationVerified, bundle, copySample, TARGET } from "./support/release.ts";
import { makeFolder } from "./support/repo.ts";

Deno.test("the bundle, from an empty folder", async (test) => {
  const command = await bundle();
  const cwd = makeFolder();
  const run = (...args) => runProgram([...command, ...args], { cwd, env: { DENO_DIR: makeFolder() } });

  await test.step("knows its version", async () => {
    assert.ok((await run("--version")).stdout.includes(VERSION));
  });

  await test.step("plans as the source does", async () => {
    const args = ["--plan", copySample("walkies")];
    const [bundled, source] = await Promise.all([run(...args), runKibble(args, { cwd })]);
    assert.equal(bundled.code, 0, bundled.stderr);
    assert.equal(bundled.stdout, source.stdout);
  });

  await test.step("verifies the sample, and writes every format", async () => {
    const folder = makeFolder();
    const formats = ["json", "junit", "sarif", "code-quality", "markdown", "html"];
    const reports = formats.flatMap((format) => ["--report", `${format}=${join(folder, format)}`]);
    const outcome = await run("--json", "--strict", "--network", "none", ...reports, copySample("ration"));
    assertRationVerified(outcome.report);
    assert.equal(outcome.code, 0, outcome.stderr);
    for (const format of formats) assert.notEqual(readFileSync(join(folder, format), "utf8"), "");
  });
});

// The real runtime is a download from Deno's own site, so the executable is first run by the release workflow.
Deno.test("compile embeds the bundle, with nothing to fetch but the runtime", async () => {
  const dist = makeFolder();
  const env = { KIBBLE_DIST: dist, DENORT_BIN: "/bin/true" };
  const { code, stderr } = await runProgram([Deno.execPath(), "task", "compile", TARGET], { cwd: ROOT, env });
  assert.equal(code, 0, stderr);
  assert.ok(readFileSync(join(dist, TARGET, "kibble")).includes(readFileSync(join(dist, "kibble.js")).subarray(-4096)));
});

Deno.test("compile names the six targets when given another", async () => {
  const { code, stderr } = await runProgram([join(ROOT, "scripts/ship/compile"), "x86_64-unknown-linux-musl"]);
  assert.equal(code, 1);
  assert.equal(stderr.split("choose from: ")[1].split(" ").length, 6);
});
