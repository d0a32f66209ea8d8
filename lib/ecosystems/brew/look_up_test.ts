import assert from "node:assert/strict";
import { parseCommand } from "../../shell/parse.ts";
import { lookUpBrew } from "./look_up.ts";

const FILES = {
  "/api/formula/tally.json": { name: "tally" },
  "/api/formula/tally@2.json": { name: "tally@2", deprecated: true },
  "/api/formula/abacus.json": { name: "abacus", disabled: true, disable_replacement_formula: "tally" },
  "/api/cask/tally-app.json": { token: "tally-app", name: ["Tally"] },
  "/api/formula.json": [{ name: "tally", aliases: ["tly"], oldnames: ["counter"] }],
  "/api/cask.json": [{ token: "tally-app", name: ["Tally"], old_tokens: ["counter-app"] }],
  "/api/formula_tap_migrations.json": { wanderer: "acme/tools" },
  "/raw/acme/homebrew-tools/HEAD/Formula/ruler.rb": "",
  "/raw/acme/homebrew-tools/HEAD/Casks/r/ruler-app.rb": "",
  "/raw/acme/homebrew-tools/HEAD/formula_renames.json": { yardstick: "ruler" },
};
const serveFiles = (path) => path in FILES ? Response.json(FILES[path]) : new Response("", { status: 404 });

async function lookUp(text, { respond = serveFiles, network = true, signal } = {}) {
  const asked = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    asked.push(new URL(url).pathname);
    return respond(asked.at(-1), server.addr.port);
  });
  const base = `http://127.0.0.1:${server.addr.port}`;
  const lines = text.split("\n").map((line, index) => ({ command: parseCommand(line, index + 1) }));
  const cmd = lines.at(-1).command.text;
  const modules = cmd.split(" ").slice(2).filter((word) => !word.startsWith("-"));
  const env = { HOMEBREW_API_DOMAIN: `${base}/api/`, KIBBLE_GITHUB_RAW: `${base}/raw` };
  try {
    const install = { doc: "README.md", line: lines.length, cmd, lines, modules };
    return { ...await lookUpBrew(install, { repository: { name: "tally" } }, { network, env, signal }), asked };
  } finally {
    await server.shutdown();
  }
}

const cases = [
  ["brew install Tally", "PASS", "exists, not installed"],
  ["brew install tly homebrew/core/tally tally-app", "PASS", "exists, not installed"],
  ["brew install counter", "PASS", "exists, not installed; counter is now called tally"],
  ["brew install --cask counter-app", "PASS", "exists, not installed; counter-app is now called tally-app"],
  ["brew install tally@2", "PASS", "exists, not installed; tally@2 is deprecated"],
  ["brew install wanderer", "PASS", "exists, not installed; wanderer has moved to acme/tools"],
  ["brew install Acme/tools/ruler acme/homebrew-tools/ruler-app", "PASS", "exists, not installed"],
  ["brew tap acme/tools\nbrew trust acme/tools\nbrew install ruler tally", "PASS", "exists, not installed"],
  [
    "brew tap acme/tools https://github.com/acme/homebrew-tools.git\nbrew install acme/tools/ruler",
    "PASS",
    "exists, not installed",
  ],
  ["brew install acme/tools/yardstick", "PASS", "exists, not installed; yardstick has moved to ruler"],
  ["brew install tally talyl", "FAIL", "Homebrew has no formula or cask talyl; perhaps tally"],
  ["brew install --cask tally", "FAIL", "Homebrew has no cask tally"],
  ["brew install constructor", "FAIL", "Homebrew has no formula or cask constructor"],
  ["brew install abacus", "FAIL", "Homebrew has disabled abacus; perhaps tally"],
  ["brew install acme/tools/tally", "FAIL", "Homebrew has no formula or cask acme/tools/tally"],
];
for (const [text, status, detail] of cases) {
  Deno.test(`brew: ${text.replace("\n", "; ")}`, async () => {
    const check = await lookUp(text);
    assert.deepEqual([check.status, check.detail], [status, detail]);
    assert.equal(check.lookup, status === "PASS" || undefined);
    assert.deepEqual(check.findings.map(({ reason }) => reason), status === "FAIL" ? ["unknown-formula"] : []);
    assert.ok(check.findings.every(({ fix }) => !fix || fix.guess));
  });
}

Deno.test("brew: nothing is fetched without a network, from a custom remote, or for what is not a name", async () => {
  const checks = [
    await lookUp("brew install tally", { network: false }),
    await lookUp("brew tap acme/tools /srv/tools.git\nbrew install acme/tools/ruler"),
    await lookUp("brew install ../../x a/../b ./tally.rb tally.rb a?b"),
  ];
  assert.deepEqual(checks.map(({ status, reason, asked }) => [status, reason, asked]), [
    ["SKIP", "network", []],
    ["SKIP", "unverified", []],
    ["SKIP", "unverified", []],
  ]);
});

Deno.test("brew: a host that errs, serves something else or redirects elsewhere is a SKIP", async () => {
  const hosts = [
    () => new Response("", { status: 503 }),
    () => new Response("", { status: 404 }),
    () => new Response("<html>Sign in</html>"),
    (_, port) => Response.redirect(`http://localhost:${port}/elsewhere`),
  ];
  for (const respond of hosts) {
    const { status, reason, asked } = await lookUp("brew install tally", { respond });
    assert.deepEqual([status, reason, asked.includes("/elsewhere")], ["SKIP", "network", false]);
  }
});

Deno.test("brew: an interrupt is not a verdict", async () => {
  await assert.rejects(lookUp("brew install tally", { signal: AbortSignal.abort() }), { name: "AbortError" });
});

Deno.test("brew: a bare name from a tap needs trust", async () => {
  const { status, findings } = await lookUp("brew tap acme/tools\nbrew install ruler");
  assert.deepEqual([status, findings[0].fix], ["GAP", { find: "ruler", replace: "acme/tools/ruler" }]);
});
