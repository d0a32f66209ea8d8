import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { assertExit, makeProject, standIn } from "./dogfood_support.ts";
import { writeFiles } from "./support/repo.ts";

const HOSTILE = "`x` @everyone <img src=x> [a](http://example.com)\n# b";

function failedNight(day) {
  const evidence = { steps: 1, browserRead: true, consoleErrors: [HOSTILE], failedRequests: [], screenshots: [] };
  const attempts = [{ ...evidence, findings: [], status: "fail", folder: "f", seconds: 1 }];
  const scenarios = [{ name: "stock", status: "fail", reason: HOSTILE, attempts }];
  const run = { mode: "all", startedAt: day, driver: "claude", browser: "stagehand", verdictBy: "driver" };
  return { [`.dogfood/sessions/${day}/summary.json`]: JSON.stringify({ version: 1, id: day, day, ...run, scenarios }) };
}

function projectWith(tracker) {
  return makeProject({ config: { tracker }, files: failedNight("2030-01-01"), programs: { gh: standIn("gh") } });
}

async function assertFilesOnce(project, env) {
  assertExit(await project.run("triage", env), 0, /^filed: .*Journey stock fails.*\nfiled: .*Digests of project/);
  // As in a new clone.
  rmSync(join(project.root, ".dogfood/state"), { recursive: true });
  assertExit(await project.run("triage", env), 0, /^(already filed: .*\n){2}$/);
  writeFiles(project.root, failedNight("2030-01-02"));
  assertExit(await project.run("triage", env), 0, /^(commented: .*\n){2}$/);
  assertExit(await project.run("triage", env), 0, /^(already filed: .*\n){2}$/);
}

Deno.test("dogfood: triage to files, in which what a page said stays text", async () => {
  const project = projectWith({ kind: "files" });
  await assertFilesOnce(project);
  const issues = readdirSync(join(project.root, ".dogfood/issues"));
  assert.equal(issues.length, 2);
  for (const issue of issues) {
    const html = marked.parse(project.read(`.dogfood/issues/${issue}`));
    assert.doesNotMatch(html.replace(/<code>[^]*?<\/code>/g, ""), /everyone|<img|<a |<h1/);
  }
});

Deno.test("dogfood: a finding is new on its first day, recurs on the next, and a damaged session is named", async () => {
  const project = projectWith({ kind: "files" });
  writeFiles(project.root, { ...failedNight("2030-01-02"), ".dogfood/sessions/0/summary.json": "{" });
  assertExit(await project.run("digest"), 0, /`0` cannot be read[^]*seen in 2 sessions since 2030-01-01/);
  assertExit(await project.run("digest --session 2030-01-01"), 0, /New findings/);
  const recurs = (day) => project.json(`.dogfood/digests/${day}/metadata.json`).findings[0].recurring;
  assert.deepEqual(["2030-01-01", "2030-01-02"].map(recurs), [false, true]);
});

Deno.test("dogfood: triage through gh", async () => {
  const project = projectWith({ kind: "github", repo: "acme/app", labels: ["bug"] });
  await assertFilesOnce(project);
  const writes = project.calls().filter(({ input }) => input);
  assert.deepEqual(writes.map(({ args }) => args[1]), ["create", "create", "comment", "comment"]);
  assert.equal(
    writes[0].args.join(" "),
    "issue create --title [dogfood] Journey stock fails --body-file - --label bug --repo acme/app",
  );
  assertExit(await project.run("triage", { SIGNED_OUT: "1" }), 1, /gh auth login/);
});

Deno.test("dogfood: a search that lags files nothing twice", async () => {
  const project = projectWith({ kind: "github" });
  assertExit(await project.run("report-bug --scenario stock", { SEARCH_LAGS: "1" }), 0, /^filed/);
  assertExit(await project.run("report-bug --scenario stock", { SEARCH_LAGS: "1" }), 0, /^already filed/);
});

Deno.test("dogfood: triage to Linear", async () => {
  const issues = [];
  function answer({ query, variables: { id, key, marker, input } }) {
    if (key) return { teams: { nodes: [{ id: `id-of-${key}` }] } };
    if (query.includes("issueCreate")) {
      return { issueCreate: { issue: { identifier: `${issues.push({ ...input, comments: [] }) - 1}` } } };
    }
    if (input) return { commentCreate: { success: issues[input.issueId].comments.push(input) > 0 } };
    if (!id) {
      const nodes = issues.flatMap(({ description }, at) =>
        description.includes(marker) ? { identifier: `${at}` } : []
      );
      return { issues: { nodes } };
    }
    const { description, comments } = issues[id];
    return { issue: { description, comments: { nodes: comments.filter(({ body }) => body.includes(marker)) } } };
  }
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const isKnown = request.headers.get("authorization") === "key-of-the-test";
    return Response.json(isKnown ? { data: answer(await request.json()) } : { errors: [{ message: "Who are you?" }] });
  });
  const project = projectWith({ kind: "linear", team: "ENG", url: `http://127.0.0.1:${server.addr.port}` });
  assertExit(await project.run("triage"), 1, /LINEAR_API_KEY is not set/);
  assertExit(await project.run("triage", { LINEAR_API_KEY: "wrong" }), 1, /Linear answered: Who are you/);
  await assertFilesOnce(project, { LINEAR_API_KEY: "key-of-the-test" });
  assert.deepEqual(issues.map(({ teamId, comments }) => [teamId, comments.length]), [["id-of-ENG", 1], [
    "id-of-ENG",
    1,
  ]]);
});
