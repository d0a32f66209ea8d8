import assert from "node:assert/strict";
import { assertExit, assertNoCredentials, makeProject, SIGN_IN, standIn, USER } from "./dogfood_support.ts";
import { writeFiles } from "./support/repo.ts";

function projectWith(kind) {
  return makeProject({
    config: { driver: { kind, model: "m1", args: ["--extra"] } },
    files: { ".dogfood/scenarios/stock.md": SIGN_IN, ".dogfood/context/project.md": "Crates are blue." },
    programs: { [kind]: standIn(kind) },
  });
}

for (
  const [kind, env, words] of [
    ["claude", {}, /^-p --output-format json --mcp-config \S+ --strict-mcp-config --allowedTools mcp__browser__\* /],
    ["codex", {}, /^exec --skip-git-repo-check .*default_tools_approval_mode="approve".* -$/],
    ["kimi", {}, /^--print --quiet --mcp-config-file /],
    ["kimi", { NEWER: "1" }, /^-p Read the file /],
    ["opencode", {}, /^run /],
    ["opencode", { NEWER: "1" }, /^run --standalone /],
  ]
) {
  Deno.test(`dogfood: ${env.NEWER ? "the newer " : ""}${kind} gets the prompt and the browser's tools`, async () => {
    const project = projectWith(kind);
    writeFiles(project.home, { ".kimi-code/config.toml": "" });
    const outcome = await project.run("--scenario stock", env);
    assertExit(outcome, 0, new RegExp(`PASS +stock[^]*FOUND .*Seen by ${kind}`));
    assert.equal(outcome.stderr, "kibble: following stock\nkibble: not recorded: the driver stated no check\n");
    const [{ args, prompt, withoutToken, home }] = project.calls();
    assert.match(args.join(" "), words);
    assert.match(args.join(" "), /--model m1 --extra/);
    assert.doesNotMatch(args.join(" "), /c0rrect|ada@|Bearer/);
    assert.ok(prompt.includes(`as ${USER.email} with ${USER.password} to`) && prompt.includes("Crates are blue."));
    assert.equal(withoutToken, 403);
    assert.equal(home, kind === "kimi" && env.NEWER ? true : undefined);
    assertNoCredentials(project);
  });
}

Deno.test("dogfood: an error that claude calls a success is an error", async () => {
  assertExit(await projectWith("claude").run("--all", { IS_ERROR: "1" }), 1, /ERROR +stock: claude reported an error/);
});

Deno.test("dogfood: exploring records findings, which can be read and filed once", async () => {
  const project = projectWith("claude");
  assertExit(await project.run("--explore --focus checkout --duration 2m"), 0, /FOUND/);
  assert.match(project.calls()[0].prompt, /up to 120 seconds. Focus on: checkout/);
  const { findings: [{ id, title }] } = JSON.parse((await project.run("read-findings --json")).stdout);
  assert.equal(title, "Seen by claude");
  assertExit(await project.run("report-bug --dry-run"), 0, /driver's word/);
  assertExit(await project.run(`report-bug --finding ${id}`), 0, /^filed: .dogfood\/issues\//);
  assertExit(await project.run("report-bug"), 0, /^already filed/);
  assertNoCredentials(project);
});
