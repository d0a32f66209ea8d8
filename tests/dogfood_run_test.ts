import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { assertExit, assertNoCredentials, makeProject, SIGN_IN } from "./dogfood_support.ts";
import { runKibble } from "./support/kibble.ts";
import { git, writeFiles } from "./support/repo.ts";

/** Behaves as its scenario is named. */
const claude = `#!/bin/sh
case $DOGFOOD_SCENARIO_NAME:$DOGFOOD_SCOPE_DIR in
  fails:* | flaky:*1) echo "DOGFOOD_RESULT: FAIL - no crates" ;;
  silent:*) echo done ;;
  twice:*) echo "DOGFOOD_RESULT: PASS"; echo "DOGFOOD_RESULT: PASS" ;;
  crashes:*) echo "DOGFOOD_RESULT: PASS"; echo "out of credit" >&2; exit 3 ;;
  hangs:*)
    echo "DOGFOOD_RESULT: PASS"
    setsid sleep 300 & own_session=$!
    orphan=$(sleep 300 >/dev/null & echo $!)
    echo $$ $own_session $orphan >"$HOME/pids"
    wait ;;
  *) cat >notes.txt; echo '{"n":10}' >steps/10.json; echo '{"n":2}' >steps/2.json; echo "DOGFOOD_RESULT: PASS" ;;
esac
`;

function projectWith(scenarios, config = {}) {
  const files = Object.entries(scenarios).map(([name, text]) => [`.dogfood/scenarios/${name}.md`, text]);
  return makeProject({ config, files: Object.fromEntries(files), programs: { claude } });
}

async function assertTreeEnded({ home }) {
  const isAlive = (pid) => existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  const pids = readFileSync(join(home, "pids"), "utf8").trim().split(" ");
  for (let tries = 0; tries < 50 && pids.some(isAlive); tries++) await sleep(100);
  assert.deepEqual([pids.length, pids.filter(isAlive)], [3, []]);
}

Deno.test("dogfood: init's config works as it is, nothing is overwritten, and credentials stay private", async () => {
  const project = makeProject({ programs: { claude } });
  assertExit(await project.run("--all"), 1, /no dogfoodrc.json.*kibble dogfood init/);
  assertExit(await project.run("init"), 0, /created \.claude\/skills[^]*created \.agents\/skills/);
  writeFiles(project.root, { ".dogfood/scenarios/prose.md": "Look around." });
  assertExit(await project.run("--scenario prose"), 0, /PASS +prose/);
  writeFiles(project.root, { ".dogfood/scenarios/example.md": "mine", ".dogfood/context/project.md": "mine" });
  assert.doesNotMatch((await project.run("init --url http://127.0.0.1:9")).stdout, /created|updated/);
  assert.equal(project.read(".dogfood/scenarios/example.md") + project.read(".dogfood/context/project.md"), "minemine");

  assertExit(await project.run("credentials init"), 0);
  assert.equal(statSync(join(project.root, ".dogfood/config/credentials.json")).mode & 0o777, 0o600);
  git(project.root, "init", "--quiet");
  assert.doesNotMatch(git(project.root, "status", "--porcelain", "-uall"), /credentials|sessions|state/);
  assertExit(await project.run("context generate --force"), 0);
  assert.match(
    project.read(".dogfood/context/project.md"),
    /wms: http:\/\/localhost:3000[^]*- admin\n[^]*- example\n- prose\n/,
  );
  assertExit(await project.run("skills install --scope global"), 0);
  assert.ok(existsSync(join(project.home, ".agents/skills/dogfood-review/SKILL.md")));
});

Deno.test("dogfood: each way that a scenario can end", async () => {
  const cases = {
    crashes: ["Go.", "error", 1, /claude exited 3: out of credit/],
    draft: ["---\nstatus: draft\nportal: later\n---\nGo.", "skip", 0, /draft/],
    fails: ["Go.", "fail", 2, /^no crates$/],
    flaky: ["Go.", "flake", 2, /^no crates$/],
    hangs: ["---\ntimeout_s: 2\n---\nGo.", "error", 1, /timed out after 2 s/],
    passes: [`\ufeff---\r\nuser: admin\r\n---\r\n${SIGN_IN}`, "pass", 1, /^$/],
    portal: ["---\nportal: x\n---\nGo.", "error", 0, /frontmatter: unknown portal 'x'/],
    silent: ["Go.", "error", 1, /no DOGFOOD_RESULT sentinel emitted/],
    twice: ["Go.", "error", 1, /2 DOGFOOD_RESULT sentinels/],
    user: ["---\nuser: x\n---\nGo.", "error", 0, /frontmatter: unknown user 'x'/],
    variable: ["Go to {{wms_ulr}}.", "error", 0, /did you mean {{wms_url}}/],
  };
  const project = projectWith(Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text])));
  const outcome = await project.run("--all --json");
  assertExit(outcome, 1);
  const { id, scenarios } = JSON.parse(outcome.stdout);
  assert.deepEqual(scenarios.map(({ name }) => name), Object.keys(cases));
  for (const { name, status, attempts, reason = "" } of scenarios) {
    assert.deepEqual([name, status, attempts.length], [name, ...cases[name].slice(1, 3)]);
    assert.match(reason, cases[name][3]);
  }
  await assertTreeEnded(project);
  assert.equal(project.read(`.dogfood/sessions/${id}/scenarios/passes/attempt-1/steps.ndjson`), '{"n":2}\n{"n":10}\n');
  assertExit(await project.run(`digest --session ${id}`), 0, /1 passed, 1 failed, 1 flaky, 7 errors, 1 skipped/);
  assertExit(await project.run("--scenario draft"), 1, /nothing was followed/);
  assertExit(await project.run("--scenario flaky"), 0, /FLAKE/);
  assertNoCredentials(project);
  assert.equal(statSync(join(project.root, ".dogfood/config/credentials.json")).mode & 0o777, 0o600);
});

Deno.test("dogfood: runs do not overlap, and a signal ends the tree and is recorded", async () => {
  const project = projectWith({ hangs: "Go." });
  const first = project.spawn("--all");
  const output = first.output();
  try {
    for (let tries = 0; tries < 600 && !existsSync(join(project.home, "pids")); tries++) await sleep(100);
    assertExit(await project.run("--all"), 1, /another run is using this project/);
  } finally {
    first.kill("SIGTERM");
  }
  assert.equal((await output).code, 143);
  await assertTreeEnded(project);
  const [id] = readdirSync(join(project.root, ".dogfood/sessions"));
  assert.equal(project.json(`.dogfood/sessions/${id}/summary.json`).aborted, "interrupted");
});

Deno.test("dogfood: the five stages, their variables and their failure modes", async () => {
  const note = 'test -d "$DOGFOOD_SESSION_DIR" && ' +
    "echo $DOGFOOD_STAGE $DOGFOOD_SCENARIO_NAME $DOGFOOD_SCENARIO_STATUS ${DOGFOOD_DIGEST_DIR:+dir} >>seen";
  const hooks = [note, 'test "$DOGFOOD_STAGE$DOGFOOD_SCENARIO_NAME" != "$BREAK"'];
  const stages = ["preflight", "pre_scenario", "post_scenario", "pre_digest", "post_digest"];
  const all =
    "preflight,pre_scenario a,post_scenario a pass,pre_scenario b,post_scenario b pass,pre_digest,post_digest dir";
  for (
    const [BREAK, code, said, seen] of [
      ["preflight", 1, /run was aborted: preflight hook .* exited 1/, "preflight"],
      ["pre_scenarioa", 1, /ERROR +a: pre_scenario hook[^]*PASS +b/, all.replace("post_scenario a pass,", "")],
      ["post_scenarioa", 0, /warning: post_scenario hook/, all],
      ["pre_digest", 1, /no digest was written/, all.replace(",post_digest dir", "")],
      ["post_digest", 0, /warning: post_digest hook/, all],
    ]
  ) {
    const lifecycle = Object.fromEntries(stages.map((stage) => [stage, hooks]));
    const project = projectWith({ a: "Go.", b: "Go." }, { lifecycle });
    assertExit(await project.run("--all --nightly", { BREAK }), code, said);
    assert.equal(project.read("seen").trim().replaceAll("\n", ","), seen);
  }
});

Deno.test("dogfood: a hook can wait for an address, and a hook that hangs is ended", async () => {
  let asked = 0;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) => new Response(null, { status: ++asked < 3 || url.endsWith("down") ? 503 : 200 }),
  );
  const url = `http://127.0.0.1:${server.addr.port}/`;
  const waits = projectWith({}, { lifecycle: { preflight: [`dogfood wait-for-url ${url} --interval 10ms`] } });
  assertExit(await waits.run("run-hooks preflight"), 0);
  assert.equal(asked, 3);
  assertExit(await waits.run(`wait-for-url ${url}down --timeout 1s`), 1, /last answer was 503/);
  const hangs = projectWith({}, { lifecycle: { preflight: ["sleep 300"] }, hookTimeoutSeconds: 0.2 });
  assertExit(await hangs.run("run-hooks preflight"), 1, /timed out after 0.2 s/);
});

Deno.test("dogfood: bad usage and bad files get one clear line", async () => {
  const project = projectWith({ stock: "Go." });
  assertExit(await runKibble(["--help"]), 0, /dogfood .*journeys/);
  assertExit(await project.run("digset"), 2, /Did you mean digest\?\nSee `kibble dogfood --help`/);
  assertExit(await project.run("--explore"), 2, /--explore needs --focus/);
  assertExit(await project.run("--scenario stok"), 1, /did you mean stock/);
  assertExit(await project.run("digest --session ../x"), 1, /no session '..\/x'/);
  writeFiles(project.root, { ".dogfood/config/credentials.json": '{"password": c0rrect}' });
  assertExit(await project.run("--all"), 1, /^kibble: \S+credentials.json is not JSON; check its quotes and commas\n$/);
  writeFiles(project.root, { "dogfoodrc.json": '{"version": 2}' });
  assertExit(await project.run("--all"), 1, /reads only version 1/);
});
