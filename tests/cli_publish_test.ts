/** What happens to a finished report. `kibble merge` supplies one, so no container is needed. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { broken, example, HOSTILE, pass, reportOf, skip, TYPICAL, UNSAFE } from "../lib/report/testdata/reports.ts";
import { KIBBLE, runKibble, runProgram } from "./support/kibble.ts";
import { makeFolder } from "./support/repo.ts";

const folderWith = (reports) =>
  makeFolder(Object.fromEntries(Object.entries(reports).map(([name, report]) => [name, JSON.stringify(report)])));
const read = (cwd, name) => Deno.readTextFileSync(join(cwd, name));
const names = (cwd) => [...Deno.readDirSync(cwd)].map(({ name }) => name).sort();

Deno.test("merge: keeps unknown fields, and is strict if its shards were", async () => {
  const check = { ...example([broken(1, "a", "DRIFT")]), future: 1 };
  const cwd = folderWith({ "a.json": { ...reportOf([check], { strict: true, future: 2 }), future: 3 } });
  const { code, report } = await runKibble(["merge", "a.json", "--json"], { cwd });
  assert.deepEqual([code, report.checks[0].future, report.run.future, report.future], [1, 1, 2, 3]);
  assert.equal((await runKibble(["merge", "a.json", "--strict=false"], { cwd })).code, 0);
});

Deno.test("merge: each file that is no report is an ERROR that names it", async () => {
  const cwd = makeFolder({
    "cut.json": '{"version": 1, "ru',
    "plan.json": '{"version": 1, "documents": []}',
    "new.json": '{"version": 2}',
  });
  const { code, report } = await runKibble(["merge", "--json", "cut.json", "plan.json", "new.json", "gone.json"], {
    cwd,
  });
  assert.equal(code, 1);
  const expected = [
    /cut.json is not JSON/,
    /plan.json is not a kibble report/,
    /reads version 1/,
    /cannot read gone.json/,
  ];
  expected.forEach((message, at) => assert.match(report.checks[at].detail, message));
});

Deno.test("--report: writes each format, and refuses a path that it cannot write before anything else", async () => {
  const cwd = folderWith({ "a.json": TYPICAL });
  const refused = await runKibble(["--report", "junit=junit", "--report", "html=nowhere/a.html"], { cwd });
  assert.deepEqual([refused.code, refused.stdout, names(cwd)], [2, "", ["a.json"]]);
  assert.match(refused.stderr, /cannot write nowhere\/a.html: .*create its folder/);
  const formats = ["code-quality", "html", "json", "junit", "markdown", "sarif"];
  const { code } = await runKibble(["merge", "a.json", ...formats.map((format) => `--report=${format}=${format}`)], {
    cwd,
  });
  assert.equal(code, 1);
  for (const format of formats) assert.match(read(cwd, format), /tally has no flag --output/);
});

for (const flag of ["--verbose", "--json"]) {
  Deno.test(`GitHub: with ${flag}, the only workflow commands are kibble's annotations`, async () => {
    const cwd = folderWith({ "a.json": HOSTILE });
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: "summary.md" };
    const run = await runKibble(["merge", "a.json", flag], { cwd, env });
    const log = run.stdout + run.stderr;
    const commands = log.split("\n").filter((line) => line.trimStart().startsWith("::") || line.includes("##["));
    assert.deepEqual(commands.map((line) => line.split("=")[0]), ["::error file", "::warning file"]);
    assert.doesNotMatch(log, UNSAFE);
    assert.match(read(cwd, "summary.md"), /^## ❌ kibble: Failed/);
    if (flag === "--json") assert.equal(run.report.checks.length, 1);
  });
}

Deno.test("--webhook: posts the JSON, and a refusal leaves the verdict and the address's path alone", async () => {
  const posts = [];
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    posts.push([request.method, request.headers.get("content-type"), await request.text()]);
    return new Response(null, { status: 403 });
  });
  const cwd = folderWith({ "a.json": reportOf([example([pass(1, "a")])]) });
  const run = await runKibble(
    ["merge", "a.json", "--json", "--webhook", `http://127.0.0.1:${server.addr.port}/s3cret`],
    { cwd },
  );
  assert.deepEqual([run.code, posts], [0, [["POST", "application/json", run.stdout]]]);
  assert.match(run.stderr, /warning: the webhook .* answered 403/);
  assert.doesNotMatch(run.stderr, /s3cret/);
});

Deno.test("baseline: record, then only what is new counts", async () => {
  const cwd = folderWith({
    "before.json": reportOf([example([broken(1, "old"), broken(2, "mended"), pass(3, "slips")])]),
    "after.json": reportOf([example([broken(11, "old"), pass(12, "mended"), skip(13, "slips")])]),
    "worse.json": reportOf([example([broken(1, "old"), broken(2, "new")])]),
  });
  const merge = (...args) => runKibble(["merge", ...args], { cwd });
  assert.equal((await merge("before.json", "--write-baseline")).code, 0);
  const recorded = read(cwd, ".kibble-baseline.json");
  const after = await merge("after.json", "--baseline", ".kibble-baseline.json");
  assert.equal(after.code, 0);
  assert.match(after.stdout, /fixed since the baseline: FAIL in README.md: mended/);
  assert.match(after.stdout, /README.md:13: GAP this line used to be verified/);
  assert.equal((await merge("worse.json", "--baseline", ".kibble-baseline.json")).code, 1);

  assert.equal((await merge("gone.json", "--write-baseline")).code, 1);
  assert.equal(read(cwd, ".kibble-baseline.json"), recorded);
  assert.equal((await merge("after.json", "--baseline", "gone.json")).code, 2);
  assert.equal((await merge("after.json", "--baseline", "before.json", "--write-baseline")).code, 2);
});

Deno.test("stdout: a large report arrives whole through a slow pipe, and a closed one is quiet", async () => {
  const lines = Array.from({ length: 100 }, (_, at) => ({ ...pass(at + 1, "a"), output: "é".repeat(20_000) }));
  const cwd = folderWith({ "a.json": reportOf([example(lines)]) });
  const piped = (reader) =>
    runProgram(["bash", "-c", `set -o pipefail; "$@" | ${reader}`, "-", ...KIBBLE, "merge", "a.json", "--json"], {
      cwd,
    });
  assert.deepEqual((await piped("(sleep 1; cat)")).report.checks[0].steps[0].lines, lines);
  const { code, stdout, stderr } = await piped("head -c 1");
  assert.deepEqual([code, stdout, stderr], [0, "{", ""]);
});
