import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../lib/version.ts";
import { runAction } from "./support/action.ts";
import { ROOT, runProgram } from "./support/kibble.ts";
import { ARCHIVE, bundle, copySample, makeRelease, serveReleases } from "./support/release.ts";
import { git, makeFolder, makeRepo } from "./support/repo.ts";

/** A release whose executable prints its name, then each argument in brackets. */
const echoing = (name) => makeRelease(`echo "release ${name}"; printf '[%s]' "$@"; echo`);

Deno.test("the Action installs the release that its ref or its input names", async () => {
  await using server = serveReleases({
    "v1.2.3": await echoing("pinned"),
    [`v${VERSION}`]: await echoing("of this ref"),
    "v99.0.0": await echoing("latest"),
  });
  const jobs = [
    [{ ref: "v1.2.3" }, "pinned"],
    [{ ref: "v1" }, "of this ref"],
    [{ ref: "0123456789abcdef0123456789abcdef01234567" }, "of this ref"],
    [{ ref: "main", inputs: { version: "1.2.3" } }, "pinned"],
    [{ ref: "v1.2.3", inputs: { version: "latest" } }, "latest"],
  ];
  for (const [job, name] of jobs) {
    const { code, log } = await runAction({ server: server.url, ...job });
    assert.equal(code, 0, log);
    assert.ok(log.includes(`release ${name}\n`), log);
  }
});

Deno.test("the Action runs nothing whose checksum is wrong", async () => {
  const release = await echoing("changed");
  appendFileSync(join(release, ARCHIVE), "\0");
  await using server = serveReleases({ "v1.2.3": release });
  const { code, log } = await runAction({ server: server.url });
  assert.equal(code, 1);
  assert.match(log, /checksum/);
  assert.doesNotMatch(log, /release changed/);
});

Deno.test("the Action builds the checkout on pull requests, unless told otherwise", async () => {
  await using server = serveReleases({ "v1.2.3": await echoing("any") });
  const jobs = [
    [{ event: "push" }, "auto"],
    [{ event: "pull_request" }, "checkout"],
    [{ event: "pull_request", inputs: { source: "published" } }, "published"],
  ];
  for (const [job, source] of jobs) {
    const { log } = await runAction({ server: server.url, ...job });
    assert.ok(log.includes(`[--source=${source}]`), log);
  }
});

Deno.test("the Action fetches the history that its base needs", async () => {
  const script =
    'for word; do case $word in --base=*) git log -1 --format="base: %s" "$(git merge-base "${word#*=}" HEAD)" ;; esac; done';
  await using server = serveReleases({ "v1.2.3": await makeRelease(script) });
  const origin = makeRepo({ "README.md": "" });
  const commit = (subject) => git(origin, "commit", "--quiet", "--allow-empty", "--message", subject);
  commit("Fork");
  git(origin, "branch", "change");
  commit("Later");
  git(origin, "switch", "--quiet", "change");
  ["One", "Two"].forEach(commit);
  for (const [base, subject] of [["main", "Fork"], ["origin/main", "Fork"], ["HEAD~1", "One"], ["", undefined]]) {
    const workspace = makeFolder();
    git(workspace, "clone", "--quiet", "--depth=1", `file://${origin}`, ".");
    const { log } = await runAction({ server: server.url, workspace, inputs: { base } });
    assert.equal(log.match(/^base: (.*)$/m)?.[1], subject, log);
  }
});

Deno.test("the Action forbids the fallback to bubblewrap", async () => {
  await using server = serveReleases({ "v1.2.3": await makeRelease('echo "no fallback: $KIBBLE_NO_FALLBACK"') });
  const { log } = await runAction({ server: server.url });
  assert.match(log, /^no fallback: 1$/m);
});

Deno.test("no input of the Action becomes shell code", async () => {
  await using server = serveReleases({ "v1.2.3": await echoing("any") });
  const workspace = makeFolder({ "README.md": "" });
  const run = (inputs) => runAction({ server: server.url, workspace, inputs });
  const code = '"; touch a; $(touch b) `touch c`';

  const { log } = await run({ repo: `-${code}`, source: code, args: `--env 'A=b c'\n  $(touch d); * "$HOME"` });
  assert.ok(log.includes(`[--source=${code}]`), log);
  assert.ok(log.includes(`[--env][A=b c][$(touch][d);][*][$HOME][./-${code}]`), log);

  const version = await run({ version: `1.2.3${code}\n::error::forged` });
  assert.equal(version.code, 1);
  assert.doesNotMatch(version.log, /forged/);

  const unclosed = await run({ args: "--env 'A=b" });
  assert.equal(unclosed.code, 2);
  assert.match(unclosed.log, /quote is not closed/);
  assert.deepEqual(readdirSync(workspace), ["README.md"]);
});

Deno.test("the Action, with the real bundle", async (test) => {
  const command = (await bundle()).map((word) => `'${word}'`).join(" ");
  await using server = serveReleases({ "v1.2.3": await makeRelease(`exec ${command} "$@"`) });
  const run = (name) =>
    runAction({ server: server.url, workspace: copySample(name), inputs: { args: "--network none" } });

  await test.step("passes healthy docs, and counts their lines", async () => {
    const { code, log, outputs } = await run("ration");
    assert.equal(code, 0, log);
    assert.deepEqual([outputs.failed, outputs.warnings, outputs.skipped, outputs["exit-code"]], ["0", "0", "0", "0"]);
    assert.ok(Number(outputs.verified) >= 3, outputs.verified);
  });

  await test.step("fails on a broken line, with an annotation, a summary and the report", async () => {
    const { code, log, outputs, summary } = await run("walkies");
    assert.equal(code, 1, log);
    assert.match(log, /^::error file=README.md,line=23\b/m);
    assert.match(summary, /walkies/);
    assert.equal(outputs.failed, "1");
    assert.equal(JSON.parse(readFileSync(outputs.report, "utf8")).version, 1);
  });
});

Deno.test("actionlint accepts every workflow, and one that uses the Action", async () => {
  const workflows = readdirSync(join(ROOT, ".github/workflows")).map((name) => join(ROOT, ".github/workflows", name));
  const own = await runProgram(["actionlint", ...workflows], { cwd: ROOT });
  assert.equal(own.code, 0, own.stdout + own.stderr);

  // It reads action.yml, with its inputs and outputs, only through a workflow of the same repository.
  const user = makeFolder({
    ".git/HEAD": "",
    "action.yml": readFileSync(join(ROOT, "action.yml")),
    ".github/workflows/docs.yml": `on: push
jobs:
  docs:
    runs-on: ubuntu-24.04
    steps:
      - { id: kibble, uses: ./, with: { repo: docs, version: latest, args: --strict, source: checkout } }
      - run: echo "\${{ steps.kibble.outputs.verified }} \${{ steps.kibble.outputs.report }}"
`,
  });
  const used = await runProgram(["actionlint"], { cwd: user });
  assert.equal(used.code, 0, used.stdout + used.stderr);
});
