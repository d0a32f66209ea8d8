import { deepEqual, equal, match } from "node:assert/strict";
import { runKibble, runProgram } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeFolder, makeRepo, writeFiles } from "./support/repo.ts";

const OFFLINE = ["--network", "none", "--runtime", "podman"];
const WORKS = "#!/bin/sh\necho hello\n";
const OLD_FAULT = `## Old\n${fence("echo 'a")}`;

function commit(repo, subject, files) {
  writeFiles(repo, files);
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--allow-empty", "--message", subject);
}

async function against(cwd, ref, flags = [], env = {}) {
  const { code, report, stderr } = await runKibble(["--json", ...OFFLINE, "--base", ref, ...flags], { cwd, env });
  const findings = report.checks.flatMap((check) => check.findings)
    .map(({ preexisting, proof, reason }) => preexisting ? "preexisting" : proof ?? reason);
  return { code, findings, built: stderr.includes("against the base") };
}

Deno.test("--base blames only the change", async (t) => {
  const repo = makeRepo({ "README.md": OLD_FAULT, "docs/use.md": fence("./greet"), "greet": WORKS });
  await t.step("an old fault does not fail the run, even on another page", async () => {
    git(repo, "mv", "docs/use.md", "docs/usage.md");
    commit(repo, "Move", { "README.md": "", "docs/usage.md": fence("./greet") + OLD_FAULT });
    deepEqual(await against(repo, "HEAD~1"), { code: 0, findings: ["preexisting"], built: true });
  });
  await t.step("--cache keeps the base's results until the image changes", async () => {
    const image = `localhost/kibble-history-${crypto.randomUUID()}`;
    const tag = async (name) => equal((await runProgram(["podman", "tag", Deno.env.get(name), image])).code, 0);
    const env = { HOME: makeFolder(), KIBBLE_IMAGE_BASE: image };
    const run = async () => (await against(repo, "HEAD", ["--cache"], env)).built;
    try {
      await tag("KIBBLE_IMAGE_BASE");
      deepEqual([await run(), await run()], [true, false]);
      await tag("KIBBLE_IMAGE_NODE");
      equal(await run(), true);
    } finally {
      await runProgram(["podman", "untag", image, image]);
    }
  });
  await t.step("--stop-on-first-fail does not stop at an old fault", async () => {
    commit(repo, "Break", { "docs/usage.md": OLD_FAULT + fence("./greet"), "greet": "#!/bin/sh\nexit 3\n" });
    const { code, findings } = await against(repo, "HEAD~1", ["--stop-on-first-fail"]);
    deepEqual([code, findings], [1, ["preexisting", "regression"]]);
  });
  await t.step("a line that is now skipped is a GAP", async () => {
    commit(repo, "Hide", { "docs/usage.md": `<!-- kibble: skip -->${fence("./greet")}` });
    deepEqual((await against(repo, "HEAD~2")).findings, ["no-longer-verified"]);
  });
  await t.step("the base is not built if everything passes", async () => {
    commit(repo, "Mend", { "greet": WORKS, "docs/usage.md": fence("./greet") });
    deepEqual(await against(repo, "HEAD~2"), { code: 0, findings: [], built: false });
  });
  await t.step("an unknown ref is a usage error", async () => {
    const { code, stderr } = await runKibble(["--base", "nowhere"], { cwd: repo });
    equal(code, 2);
    match(stderr, /git fetch/);
  });
});

Deno.test("blame names the commit, and whether it changed the page or the code", async () => {
  const repo = makeRepo({ "README.md": fence("./greet\ntrue"), "greet": WORKS });
  commit(repo, "Break the code", { "greet": "#!/bin/sh\nexit 3\n", "README.md": `Hi.${fence("./greet\ntrue")}` });
  commit(repo, "Break the page", { "README.md": fence("./greet\nfalse") });
  commit(repo, "Add words", { "README.md": `Words.\n${fence("./greet\nfalse")}${fence("sh -c 'exit 5'")}` });
  const state = () => git(repo, "status", "--porcelain") + git(repo, "for-each-ref");
  const before = state();
  const answers = await Promise.all([4, 5, 10].map(async (line) => {
    const { result, commit, added, changed } = JSON.parse(
      (await runKibble(["blame", "--json", ...OFFLINE, `README.md:${line}`], { cwd: repo })).stdout,
    );
    return [result, (commit ?? added).subject, changed];
  }));
  deepEqual(answers, [["found", "Break the code", "code"], ["found", "Break the page", "page"], [
    "never-passed",
    "Add words",
    undefined,
  ]]);
  equal(state(), before);
});
