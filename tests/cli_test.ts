import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { UNSAFE } from "../lib/report/testdata/reports.ts";
import { quote } from "../lib/shell/quote.ts";
import { KIBBLE, runKibble, runProgram, spawnKibble } from "./support/kibble.ts";
import { makeFolder, makeRepo } from "./support/repo.ts";

const doc = (...lines) => `# Project\n\n## Usage\n\n\`\`\`sh\n${lines.join("\n")}\n\`\`\`\n`;
const repoWith = (...lines) => makeRepo({ "README.md": doc(...lines) });
const OFFLINE = ["--network", "none"];

Deno.test("--version and wrong usage", async () => {
  assert.match((await runKibble(["-version"])).stdout, /^kibble \d+\.\d+\.\d+\n$/);
  for (const args of [["--stict"], ["--plan", "--report", "json=a.json"], ["completion", "tcsh"]]) {
    const { code, stdout, stderr } = await runKibble(args, { cwd: makeFolder() });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /^kibble: .*\nSee `kibble --help`.\n$/);
  }
});

Deno.test("--plan and scan: what runs, what does not, and how to overrule it", async () => {
  const cwd = makeRepo({
    "README.md": doc("echo hello \x1b]0;title\x07", "cat <your-file>"),
    "docs/guide.md": doc("echo guide"),
    ".kibble.yml": "examples:\n  packages: [jq]\n  fixtures:\n    - {path: a.txt, contents: a}\n",
  });
  const options = { cwd, env: { TOKEN: "s3cret" } };
  const plan = await runKibble(["README.md", "-plan", "--env", "TOKEN"], options);
  const [document, ...others] = JSON.parse(plan.stdout).documents;
  assert.deepEqual([plan.code, others, document.packages, document.env], [0, [], ["jq"], { TOKEN: "***" }]);
  assert.deepEqual(document.fixtures, [{ path: "a.txt", contents: "a" }]);
  const [runs, skipped] = document.steps[0].lines;
  assert.deepEqual([Object.keys(runs), skipped.line, skipped.reason], [["line", "endLine", "cmd"], 7, "placeholder"]);
  assert.equal((await runKibble(["scan", "--json", "README.md", "--env", "TOKEN"], options)).stdout, plan.stdout);

  const { stdout } = await runKibble(["scan"], options);
  assert.match(stdout, /7 {2}skip {2}cat <your-file>\n +\[placeholder\] .*\n/);
  assert.ok(stdout.includes(`to run it: ${skipped.overrule}`));
  assert.match(stdout, /2 lines would run and 1 would be skipped, in 2 documents/);
  assert.doesNotMatch(stdout, UNSAFE);
});

Deno.test("a path that does not exist gives one valid object and exit 1", async () => {
  const cwd = makeFolder();
  const [plan, run] = await Promise.all(["--plan", "--json"].map((flag) => runKibble([flag, "gone"], { cwd })));
  assert.deepEqual([plan.code, JSON.parse(plan.stdout).errors[0].status], [1, "ERROR"]);
  assert.deepEqual([run.code, run.report.checks[0].status], [1, "ERROR"]);
});

Deno.test("a finding's rerun command works as printed, and the page shows the document", async () => {
  const repo = makeRepo({ "README.md": doc("echo fine", "sh -c 'echo ::error::oops; exit 4'") }, {
    name: "my project",
  });
  const cwd = dirname(repo);
  const { code, stdout, stderr } = await runKibble(["my project", ...OFFLINE, "--report", "html=page.html"], { cwd });
  assert.equal(code, 1);
  assert.match(stdout, /^my project\/README.md:7: FAIL .*\n.*\n +exit = 4\n output │ ::error::oops\n/m);
  assert.doesNotMatch(stdout + stderr, UNSAFE);
  assert.match(Deno.readTextFileSync(join(cwd, "page.html")), /## Usage/);
  const [, rerun] = stdout.match(/rerun = kibble (.*)/);
  const again = await runProgram(["bash", "-c", `"$@" ${rerun} --json`, "-", ...KIBBLE], { cwd });
  assert.deepEqual(again.report.checks.flatMap(({ findings }) => findings).map(({ line }) => line), [7]);
});

Deno.test("a run that verified nothing exits 3 and says why", async () => {
  const { code, stdout } = await runKibble(OFFLINE, { cwd: repoWith("cat <your-file>") });
  assert.equal(code, 3);
  assert.match(stdout, /0 lines verified, 1 skipped.*\n +1 {2}placeholder .*\nNothing was verified: /);
});

Deno.test("merged shards give what one run gives", async () => {
  const cwd = makeRepo({
    "README.md": doc("echo a"),
    "docs/b.md": doc("ls /proc/self --nope"),
    "docs/c.md": doc("echo c"),
  });
  const files = [1, 2].map((index) => join(makeFolder(), `${index}.json`));
  const [whole] = await Promise.all([
    runKibble([...OFFLINE, "--json"], { cwd }),
    ...files.map((file, at) => runKibble([...OFFLINE, `--shard=${at + 1}/2`, `--report=json=${file}`], { cwd })),
  ]);
  const merged = await runKibble(["merge", "--json", ...files]);
  const outline = (
    { code, report },
  ) => [code, report.summary, report.checks.map(({ kind, doc, status }) => [kind, doc, status])];
  assert.deepEqual(outline(merged), outline(whole));
  assert.equal(merged.code, 1);
});

Deno.test("a terminal gets colour and live progress, unless NO_COLOR is set", async () => {
  const cwd = repoWith("sleep 0.5");
  const command = `stty cols 100 rows 30; ${[...KIBBLE, ...OFFLINE].map(quote).join(" ")}`;
  const [coloured, plain] = await Promise.all(
    [undefined, "1"].map((NO_COLOR) =>
      runProgram(["script", "-qec", command, "/dev/null"], { cwd, env: { TERM: "xterm", NO_COLOR } })
    ),
  );
  assert.ok(coloured.stdout.includes("\x1b[J") && coloured.stdout.includes("\x1b[32m"), coloured.stdout);
  assert.ok(!plain.stdout.includes("\x1b") && plain.stdout.includes("Passed"), plain.stdout);
});

for (const [signal, expected] of [["SIGINT", 130], ["SIGTERM", 143]]) {
  Deno.test(`${signal} gives a report and exit ${expected}`, async () => {
    const child = spawnKibble([...OFFLINE, "--json", "--verbose"], { cwd: repoWith("echo first", "sleep 60") });
    await child.stdin.close();
    const stdout = new Response(child.stdout).json();
    let progress = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      const waiting = !progress.includes("sleep 60");
      progress += text;
      if (waiting && progress.includes("sleep 60")) child.kill(signal);
    }
    assert.deepEqual([(await child.status).code, (await stdout).run.interrupted], [expected, true]);
  });
}

Deno.test("doctor: names the runtime that a run would use, or the remedy", async () => {
  const nowhere = join(makeFolder(), "none.sock");
  const ready = await runKibble(["doctor", "--json", "--runtime", "docker"], { env: { CONTAINERD_ADDRESS: nowhere } });
  assert.deepEqual([ready.code, JSON.parse(ready.stdout).runtime], [0, "docker"]);
  const env = { CONTAINER_HOST: `unix://${nowhere}`, DOCKER_HOST: `unix://${nowhere}`, CONTAINERD_ADDRESS: nowhere };
  const { code, stdout } = await runKibble(["doctor"], { env });
  assert.equal(code, 1);
  assert.match(stdout, /^docker +no .*none\.sock[^]*^Not ready: .*--runtime/m);
});
