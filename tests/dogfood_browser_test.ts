import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertExit,
  assertNoCredentials,
  FIXTURES,
  makeProject,
  onMachine,
  SIGN_IN,
  standIn,
  TOOLS,
  USER,
} from "./dogfood_support.ts";
import { startApp } from "./fixtures/dogfood/app.ts";
import { startChat } from "./fixtures/dogfood/chat.ts";

/** Knows nothing but the prompt and the pages. */
function* signIn(prompt) {
  const [, url, email, password] = prompt.match(/Open (\S+) and sign in as (\S+) with (\S+)/);
  const form = yield ["browser_navigate", { url }];
  const target = (label) => form.match(new RegExp(`"${label}".*ref=(\\w+)`))[1];
  yield ["browser_type", { target: target("Email"), text: email }];
  yield ["browser_type", { target: target("Password"), text: password }];
  yield ["browser_snapshot", {}];
  yield ["browser_click", { target: target("Sign in") }];
  const page = yield ["browser_wait_for", { textGone: "Loading" }];
  return /\d+ crates/.test(page)
    ? "DOGFOOD_RESULT: PASS"
    : `DOGFOOD_RESULT: FAIL — ${page.match(/paragraph.*: (.*)/)[1]}`;
}

Deno.test("dogfood: real Chromium passes the working app, fails the broken one, and sees the failure recur", async () => {
  await using app = startApp(USER);
  await using chat = startChat(signIn);
  const project = makeProject({
    config: {
      portals: [{ id: "wms", url: app.url }],
      driver: { kind: "llama-cpp", baseUrl: chat.baseUrl },
      browser: {
        command: [join(TOOLS, ".bin/playwright-mcp")],
        executablePath: onMachine("chromium"),
        args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      },
    },
    files: { ".dogfood/scenarios/stock.md": SIGN_IN },
  });
  // Chromium's launcher is a script that needs the system's tools.
  const env = { PATH: `${join(onMachine("node"), "..")}:/usr/bin:/bin`, OPENAI_API_KEY: "not-for-this-server" };
  assertExit(await project.run("--scenario stock", env), 0, /PASS +stock[^]*driver's word/);

  app.state.broken = true;
  const failed = await project.run("--all --nightly --json", env);
  assertExit(failed, 1);
  const { day, scenarios: [{ status, reason, attempts }] } = JSON.parse(failed.stdout);
  assert.deepEqual([status, reason, attempts.length], ["fail", "Something went wrong", 2]);
  const [{ folder, consoleErrors, failedRequests }] = attempts;
  assert.match(consoleErrors.join(), /stock is unavailable/);
  assert.deepEqual(failedRequests, [`[GET] ${app.url}/api/stock => [500] Internal Server Error`]);
  assert.equal(project.read(`${folder}/screenshots/final.png`).slice(1, 4), "PNG");
  assert.equal(project.read(`${folder}/steps.ndjson`).trim().split("\n").length, 6);
  assert.match(project.read(`.dogfood/digests/${day}/digest.md`), /New findings\n\n- `Journey stock fails`/);

  assertExit(await project.run("--scenario stock", env), 1, /FAIL +stock: Something went wrong/);
  const digest = await project.run("digest");
  assertExit(digest, 0, /Recurring findings\n\n- `Journey stock fails`.*seen in 2 sessions/);
  assert.doesNotMatch(digest.stdout, /New findings/);

  assert.deepEqual([app.state.signIns, app.state.visitsWithCookie], [5, 0]);
  assert.doesNotMatch(JSON.stringify(chat.requests), /c0rrect|not-for-this-server|browser_run_code/);
  assertNoCredentials(project);
});

function* typePassword() {
  yield ["navigate", { url: "http://127.0.0.1:9/?{{user_password}}" }];
  yield ["fill", { ref: "e1", text: "{{user_password}}" }];
  const refusals = [yield ["click", {}], yield ["fly", {}]];
  return refusals.every((text) => text.startsWith("Error: ")) ? "DOGFOOD_RESULT: PASS" : "";
}

async function followWith(kind, script, more, complaintAbout) {
  await using chat = startChat(script, complaintAbout);
  const driver = { kind: "openai", model: "m", baseUrl: chat.baseUrl, apiKeyEnv: "KEY", maxTurns: 6 };
  const files = { ".dogfood/scenarios/stock.md": SIGN_IN, ...more.files };
  const project = makeProject({ ...more, config: { driver, browser: { kind } }, files });
  const { stdout } = await project.run("--all --json", { KEY: "key-of-the-test" });
  assertNoCredentials(project);
  return { project, chat, result: JSON.parse(stdout).scenarios[0] };
}

const AGENT_BROWSER = { programs: { "agent-browser": standIn("agent-browser") } };

Deno.test("dogfood: agent-browser gets the password on standard input, only to type it, and is closed", async () => {
  const { project, chat, result } = await followWith("agent-browser", typePassword, AGENT_BROWSER);
  assert.equal(result.status, "pass", result.reason);
  assert.deepEqual(result.attempts[0].consoleErrors, ["boom"]);
  assert.deepEqual(result.attempts[0].failedRequests, ["[GET] /b => [500]"]);
  assert.deepEqual(result.attempts[0].findings.map(({ title }) => title), ["[GET] /b => [500]"]);
  const calls = project.calls();
  assert.ok(calls.every(({ args, sockets }) => args.join(" ") === "batch --json --bail" && sockets));
  const commands = calls.flatMap(({ input }) => JSON.parse(input));
  assert.deepEqual(commands.filter((words) => words.join().includes("c0rrect")), [["fill", "@e1", USER.password]]);
  assert.deepEqual(commands.at(-1), ["close"]);
  assert.doesNotMatch(JSON.stringify(chat.requests[0].tools), /"pattern"/);
  assert.equal(chat.requests[0].authorization, "Bearer key-of-the-test");
});

Deno.test("dogfood: a model that takes tools only with reasoning off is asked that way", async () => {
  const complaint = (body) =>
    body.reasoning_effort !== "none" && "Function tools with reasoning_effort are not supported";
  const { result } = await followWith("agent-browser", typePassword, AGENT_BROWSER, complaint);
  assert.equal(result.status, "pass", result.reason);
});

Deno.test("dogfood: Stagehand is imported from the project", async () => {
  const files = {
    "node_modules/@browserbasehq/stagehand/package.json": '{ "exports": "./index.mjs" }',
    "node_modules/@browserbasehq/stagehand/index.mjs": readFileSync(join(FIXTURES, "stagehand.mjs")),
  };
  const { chat, result } = await followWith("stagehand", typePassword, { files });
  assert.equal(result.status, "pass", result.reason);
  assert.deepEqual(result.attempts[0].consoleErrors, ["boom"]);
  assert.equal(chat.requests[2].messages.at(-1).content, "[e1] textbox xpath=/input holds ***");
});

function* looksForever() {
  while (true) yield ["snapshot", {}];
}

function* neverLooks() {
  yield ["fly", {}];
  return "DOGFOOD_RESULT: PASS";
}

const callsNothing = () => ({ next: () => ({ done: true, value: "DOGFOOD_RESULT: FAIL - the page is blank" }) });

for (
  const [kind, script, more, reason] of [
    ["playwright-mcp", neverLooks, {}, /playwright-mcp is not installed.*npm install/],
    ["stagehand", neverLooks, {}, /did not start: .*Cannot find package '@browserbasehq\/stagehand'/],
    ["agent-browser", neverLooks, AGENT_BROWSER, /said PASS without using the browser/],
    ["agent-browser", callsNothing, AGENT_BROWSER, /called no tool/],
    ["agent-browser", looksForever, AGENT_BROWSER, /no verdict in 6 turns/],
  ]
) {
  Deno.test(`dogfood: an error, never a pass: ${reason.source}`, async () => {
    const { result } = await followWith(kind, script, more);
    assert.equal(result.status, "error");
    assert.match(result.reason, reason);
  });
}
