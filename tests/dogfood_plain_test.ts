import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertExit, assertNoCredentials, makeProject, onMachine, SIGN_IN, TOOLS, USER } from "./dogfood_support.ts";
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
  assertExit(await project.run("--all --junit out.xml", env), 1, /every step worked, but the browser saw .*500/);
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
  app.state.broken = true;
  assertExit(await project.run("--all", env), 1, /stock\.steps:6: See "12 crates": the page does not show it/);
  assertNoCredentials(project);
});
