import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  assertExit,
  assertNoCredentials,
  makeProject,
  onMachine,
  SIGN_IN,
  standIn,
  TOOLS,
  USER,
} from "./dogfood_support.ts";
import { startApp } from "./fixtures/dogfood/app.ts";
import { startChat } from "./fixtures/dogfood/chat.ts";

const env = { PATH: `${join(onMachine("node"), "..")}:/usr/bin:/bin` };
const SIGNS_IN =
  `- Open /\n- Fill "Email" with "{{user_email}}"\n- Fill "Password" with "{{user_password}}"\n- Click "Sign in"\n`;

function projectFor(app, driver, scenario) {
  const browser = {
    command: [join(TOOLS, ".bin/playwright-mcp")],
    executablePath: onMachine("chromium"),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  };
  return makeProject({
    config: { portals: [{ id: "wms", url: app.url }], driver, browser },
    files: { ".dogfood/scenarios/stock.md": scenario },
  });
}

Deno.test("dogfood: plain steps need no model, and the evidence can refuse their pass", async () => {
  await using app = startApp(USER);
  const project = projectFor(app, { kind: "plain" }, `${SIGNS_IN}- See "12 crates"\n`);
  const rewrite = (text) => writeFileSync(join(project.root, ".dogfood/scenarios/stock.md"), text);
  assertExit(await project.run("--all", env), 0, /PASS +stock/);
  app.state.broken = true;
  rewrite(`${SIGNS_IN}- See "Something went wrong"\n`);
  assertExit(
    await project.run("--all --junit out.xml", env),
    1,
    /stock\.md:[45]: .*the browser saw .*500[^]*FOUND .*500/,
  );
  const junit = project.read("out.xml");
  assert.match(junit, /name="stock"[^]*<failure message=".*500/);
  assert.equal(project.read(junit.match(/ATTACHMENT\|(.*?)\]/)[1]).slice(1, 4), "PNG");
  rewrite("---\ntitle: x\n---\n- Open /\n- Admire the view\n");
  assertExit(await project.run("--all", env), 1, /stock\.md:5: this is not a plain step.*Click "NAME"/);
  assertNoCredentials(project);
});

function* signIn(prompt) {
  const [, url, email, password] = prompt.match(/Open (\S+) and sign in as (\S+) with (\S+)/);
  const form = yield ["browser_navigate", { url }];
  const target = (label) => form.match(new RegExp(`"${label}".*ref=(\\w+)`))[1];
  yield ["browser_type", { target: target("Email"), text: email }];
  yield ["browser_type", { target: target("Password"), text: password }];
  yield ["browser_click", { target: target("Sign in") }];
  yield ["browser_wait_for", { textGone: "Loading" }];
  yield ["check", { text: "12 crates" }];
  return "DOGFOOD_RESULT: PASS";
}

Deno.test("dogfood: a recording replays with the model's server stopped, and a failed check is not healed", async () => {
  await using app = startApp(USER);
  let project;
  {
    await using chat = startChat(signIn);
    project = projectFor(app, { kind: "llama-cpp", baseUrl: chat.baseUrl }, SIGN_IN);
    assertExit(await project.run("--all", env), 0, /recorded .*stock\.steps/);
  }
  assert.match(project.read(".dogfood/scenarios/stock.steps"), /Fill "Password" with "\{\{user_password\}\}"/);
  assertExit(await project.run("--all", env), 0, /PASS +stock/);
  const recording = ".dogfood/scenarios/stock.steps";
  writeFileSync(join(project.root, recording), project.read(recording).replace("12 crates", "13 crates"));
  const failed = await project.run("--all", env);
  assertExit(failed, 1, /stock\.steps:6: See "13 crates": the page does not show it/);
  assert.doesNotMatch(failed.stderr, /asking the model/);
  assertNoCredentials(project);
});

Deno.test("dogfood: a server error fails only the journey that does not expect it, and an edit outdates a recording", async () => {
  const steps = `- Open /\n- See "Password"\n`;
  const project = makeProject({
    config: { driver: { kind: "plain" }, browser: { kind: "agent-browser" } },
    programs: { "agent-browser": standIn("agent-browser") },
    files: {
      ".dogfood/scenarios/a.md": steps,
      ".dogfood/scenarios/b.md": `${steps}- Expect errors\n`,
      ".dogfood/scenarios/c.md": "Look around.",
      ".dogfood/scenarios/c.steps": `<!-- dogfood-recording: 1, of journey 0 -->\n${steps}`,
    },
  });
  const { scenarios: [a, b, c] } = JSON.parse((await project.run("--all --json")).stdout);
  assert.deepEqual([a.status, b.status, c.status, b.attempts[0].findings], ["fail", "pass", "error", []]);
  assert.match(a.reason, /a\.md:1: Open .*the browser saw \[GET\] \/b => \[500\]/);
  assert.match(c.reason, /c\.md has changed since .*c\.steps was recorded/);
});

/** Serves one page, which a test may change. */
function startPage(html) {
  const state = { html };
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(state.html, { headers: { "content-type": "text/html" } }),
  );
  return { url: `http://127.0.0.1:${server.addr.port}`, state, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("dogfood: plain steps answer a dialog, and tell what a page throws from what it logs", async () => {
  await using app = startPage(`<script>console.error("only logged\\nTypeError: so is this")</script>
    <button>Delete</button><button onclick="if (confirm('Sure?')) this.after('Gone')">Delete</button>
    <button onclick="throw 'a string'">Break</button>`);
  const steps = ["Open /", 'Click the 2nd "Delete"', "Accept the dialog", 'See "Gone"', 'Click "Break"', 'See "Gone"'];
  const project = projectFor(app, { kind: "plain" }, steps.map((step) => `- ${step}\n`).join(""));
  assertExit(await project.run("--all", env), 1, /stock\.md:5: Click "Break": the browser saw Uncaught a string/);
});

function* pressTheButton(prompt) {
  const page = yield ["browser_navigate", { url: prompt.match(/The app is at (\S+)/)[1] }];
  yield ["browser_click", { target: page.match(/button .*ref=(\w+)/)[1] }];
  yield ["check", { text: "Done" }];
  return "DOGFOOD_RESULT: PASS";
}

Deno.test("dogfood: a recorded step that no longer fits goes back to the model, and the change is shown", async () => {
  const button = (name) => `<button onclick="this.after('Done')">${name}</button>`;
  await using app = startPage(button("Save"));
  await using chat = startChat(pressTheButton);
  const project = projectFor(app, { kind: "llama-cpp", baseUrl: chat.baseUrl }, "Save, and see that it is done.");
  assertExit(await project.run("--all", env), 0, /recorded .*stock\.steps/);
  app.state.html = button("Save all");
  assertExit(await project.run("--all", env), 0, /-- Click "Save" button\n.*\+- Click "Save all" button/);
});
