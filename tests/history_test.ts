import { deepEqual, equal, match } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeFolder, makeRepo, writeFiles } from "./support/repo.ts";

const OFFLINE = ["--network", "none", "--runtime", "podman"];
const WORKS = "#!/bin/sh\necho hello\n";
const OLD_FAULTS = ["false", "sh -c 'exit 4'", "echo 'a"].map((line, n) => `## Part ${n}\n${fence(line)}`).join("");

function commit(repo, subject, files) {
  writeFiles(repo, files);
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--allow-empty", "--message", subject);
}

async function against(cwd, ref) {
  const { code, report } = await runKibble(["--json", ...OFFLINE, "--base", ref], { cwd });
  const findings = report.checks.flatMap((check) => check.findings);
  return [code, findings.map(({ preexisting, proof, reason }) => preexisting ? "preexisting" : proof ?? reason)];
}

Deno.test("--base blames only the change", async (t) => {
  const repo = makeRepo({ "README.md": "", "docs/use.md": fence("./greet") + OLD_FAULTS, "greet": WORKS });
  const old = ["preexisting", "preexisting", "preexisting"];
  await t.step("a page that has moved keeps its old faults", async () => {
    git(repo, "mv", "docs/use.md", "docs/usage.md");
    commit(repo, "Move", { "docs/usage.md": `Words.\n${fence("./greet")}${OLD_FAULTS}` });
    deepEqual(await against(repo, "HEAD~1"), [0, old]);
  });
  await t.step("an error that looks like an excuse is a regression", async () => {
    commit(repo, "Break", { greet: "#!/bin/sh\necho 'Network is unreachable' >&2; exit 1\n" });
    deepEqual(await against(repo, "HEAD~1"), [1, [...old, "regression"]]);
  });
  await t.step("--cache keeps the base's results", async () => {
    const options = { cwd: repo, env: { HOME: makeFolder() } };
    const run = () => runKibble([...OFFLINE, "--cache", "--base", "HEAD~1"], options);
    const replays = ({ code, stderr }) => [code, stderr.match(/usage\.md, against the base$/gm).length];
    const [[code, first], second] = [replays(await run()), replays(await run())];
    deepEqual([code, second], [1, [1, first - 1]]);
  });
  await t.step("a line that is now skipped is a GAP", async () => {
    commit(repo, "Hide", { "greet": WORKS, "docs/usage.md": `<!-- kibble: skip -->${fence("./greet")}${OLD_FAULTS}` });
    deepEqual((await against(repo, "HEAD~2"))[1], [...old, "no-longer-verified"]);
  });
  await t.step("an unknown ref is a usage error", async () => {
    const { code, stderr } = await runKibble(["--base", "nowhere"], { cwd: repo });
    equal(code, 2);
    match(stderr, /git fetch/);
  });
});

Deno.test("blame names the commit, and whether it changed the page or the code", async () => {
  const repo = makeRepo({ "README.md": fence("./greet\ntrue"), "greet": WORKS });
  commit(repo, "One", {});
  commit(repo, "Break the code", { greet: "#!/bin/sh\nexit 3\n" });
  commit(repo, "Break the page", { "README.md": fence("./greet\nfalse") });
  commit(repo, "Add words", { "README.md": `Words.\n${fence("./greet\nfalse")}${fence("sh -c 'exit 5'")}` });
  const state = () => git(repo, "status", "--porcelain") + git(repo, "for-each-ref");
  const before = state();
  const answers = await Promise.all([4, 5, 10].map(async (line) => {
    const { result, commit, changed } = JSON.parse(
      (await runKibble(["blame", "--json", ...OFFLINE, `README.md:${line}`], { cwd: repo })).stdout,
    );
    return [result, commit?.subject, changed];
  }));
  deepEqual(answers, [["found", "Break the code", "code"], ["found", "Break the page", "page"], [
    "never-passed",
    undefined,
    undefined,
  ]]);
  equal(state(), before);
});
