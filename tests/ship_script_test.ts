// scripts/kibble, on a machine that scripts/test has set up.
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { cleanEnvironment, ROOT, runProgram } from "./support/kibble.ts";
import { assertRationVerified, copySample } from "./support/release.ts";
import { makeFolder } from "./support/repo.ts";

const SCRIPT = join(ROOT, "scripts/kibble");

/** A new terminal: the user's own folders, and none of the variables that scripts/env prints. */
const NEW_TERMINAL = {
  ...Object.fromEntries(
    Object.keys(cleanEnvironment()).filter((name) => /^(KIBBLE|CONTAINER|DOCKER)/.test(name)).map((name) => [name]),
  ),
  HOME: homedir(),
  XDG_CACHE_HOME: Deno.env.get("XDG_CACHE_HOME"),
  XDG_RUNTIME_DIR: Deno.env.get("XDG_RUNTIME_DIR"),
};

function run(args, env = {}) {
  return runProgram([SCRIPT, "--json", ...args], { cwd: join(ROOT, "examples"), env: { ...NEW_TERMINAL, ...env } });
}

Deno.test("scripts/kibble finds an engine and its images, and the healthy sample passes", async () => {
  const { code, report, stderr } = await run(["--strict", "--runtime", "podman", "ration"]);
  assertRationVerified(report);
  assert.equal(report.run.clean, true);
  assert.equal(code, 0);
  assert.doesNotMatch(stderr, /set-up/);
});

Deno.test("scripts/kibble uses the runtime that is named, and the broken sample is caught", async () => {
  const { code, report } = await run(["walkies", "-runtime=docker"], { DOCKER_HOST: Deno.env.get("DOCKER_HOST") });
  assert.equal(report.run.runtime, "docker");
  const findings = report.checks.flatMap((check) => check.findings);
  assert.deepEqual(
    findings.map(({ status, doc, line, reason }) => [status, doc, line, reason]),
    [["FAIL", "examples/walkies/README.md", 23, "unknown-flag"]],
  );
  assert.equal(code, 1);
});

Deno.test("scripts/kibble leaves the user's own engine and images in force", async () => {
  const socket = join(makeFolder(), "mine.sock");
  const engine = await run(["ration"], { DOCKER_HOST: `unix://${socket}` });
  assert.equal(engine.code, 1);
  assert.ok(engine.stdout.includes(socket), engine.stdout);

  const image = await run([copySample("ration")], {
    KIBBLE_RUNTIME: "podman",
    KIBBLE_IMAGE_BASE: "localhost/mine",
    KIBBLE_PULL: "never",
  });
  assert.equal(image.code, 1);
  assert.match(image.stdout, /localhost\/mine/);
});

Deno.test("scripts/kibble sets nothing up for a plan, and works through a link", async () => {
  const link = join(makeFolder(), "kibble");
  symlinkSync(SCRIPT, link);
  const env = { ...NEW_TERMINAL, XDG_CACHE_HOME: makeFolder() };
  const { stdout, stderr } = await runProgram([link, "-plan"], { cwd: join(ROOT, "examples/ration"), env });
  assert.equal(JSON.parse(stdout).documents[0].doc, "examples/ration/README.md");
  assert.equal(stderr, "");
});
