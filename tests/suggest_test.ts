import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { KEY, serveModel, VENDORS } from "../lib/advisor/testing.ts";
import { KIBBLE, runKibble, runProgram } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";

const [claude, openai, ollama] = VENDORS;
const PLANTED = `ghp_${"Pl4nt".repeat(7)}`;
const README = `# pages

\`\`\`sh
echo settled
tail -f app.log
curl -H 'X-Auth: ${PLANTED}' -d 'hush hush' -d '${KEY}' <your-url>
\`\`\`

<!-- kibble: skip -->
\`\`\`sh
echo marked <file>
\`\`\`
`;
const RULE = `    # README.md:5 was skipped as long-running: DETAIL
    # The model says: It only follows a log.
    - match: "tail -f app.log"
      doc: "README.md"
      background: true
`;
const opinions = (vendor) => () =>
  vendor.answer(JSON.stringify({
    1: { why: "It only follows a log.", action: "run-in-background" },
    2: { why: "It needs an address.", action: "keep-skipped" },
    3: { why: "This line was never sent.", action: "run" },
  }));
const configIn = (repo) => readFileSync(`${repo}/.kibble.yml`, "utf8").replace(/(?<=long-running: ).*/, "DETAIL");

Deno.test("-suggest > .kibble.yml sends only the guesses, redacted, and kibble accepts the file", async () => {
  await using model = serveModel(opinions(ollama));
  const cwd = makeRepo({ "README.md": README });
  const env = { ...ollama.env(model.origin), QUIET: "hush hush", DEPLOY_TOKEN: KEY };
  const redirected = ["sh", "-c", '"$@" -suggest --env QUIET > .kibble.yml', "sh", ...KIBBLE];
  const { code, stderr } = await runProgram(redirected, { cwd, env });
  equal(code, 0, stderr);
  equal(configIn(cwd), `version: 1\nexamples:\n  steps:\n${RULE}`);
  deepEqual(Object.values(JSON.parse(model.received[0].material)).map(({ line }) => line), [
    "tail -f app.log",
    "curl -H 'X-Auth: ***' -d '***' -d '***' <your-url>",
  ]);
  doesNotMatch(JSON.stringify(model.received), /Pl4nt|hush|loopback|settled|marked/);

  const { warnings, documents } = JSON.parse((await runKibble(["--plan"], { cwd, env })).stdout);
  deepEqual(warnings, []);
  deepEqual(documents[0].steps[0].lines[1], { line: 5, endLine: 5, cmd: "tail -f app.log", background: true });
  equal(model.received.length, 1);
});

Deno.test("--suggest --write keeps the entries and comments that were there", async () => {
  await using model = serveModel(opinions(claude));
  const mine = "# Ours.\nexamples:\n  steps:\n    - match: settled # too loud\n      skip: noisy\n";
  const repo = makeRepo({ "README.md": README, ".kibble.yml": mine });
  const { code, stdout, stderr } = await runKibble(["--suggest", "--write", repo], { env: claude.env(model.origin) });
  deepEqual([code, stdout, configIn(repo)], [0, "", mine + RULE]);
  match(stderr, /added 1 rule to \.kibble\.yml/);
});

Deno.test("when a later batch fails, nothing is printed and nothing is written", async () => {
  await using model = serveModel(({ material }) =>
    material.includes("9.log") ? openai.answer('{"1": {"wh', "cut-short") : opinions(openai)()
  );
  const lines = Array.from({ length: 10 }, (_, index) => `tail -f ${index}.log`);
  const repo = makeRepo({ "README.md": ["```sh", ...lines, "```"].join("\n") });
  for (const flags of [[], ["--write"]]) {
    const { code, stdout, stderr } = await runKibble(["--suggest", ...flags, repo], { env: openai.env(model.origin) });
    deepEqual([code, stdout, existsSync(`${repo}/.kibble.yml`)], [1, "", false]);
    match(stderr, /kibble: openai \(.*\): the answer was cut short/);
  }
});

Deno.test("--suggest with no model says how to name one", async () => {
  const { code, stdout, stderr } = await runKibble(["--suggest", makeRepo({ "README.md": README })]);
  deepEqual([code, stdout], [2, ""]);
  match(stderr, /no model is configured; set ANTHROPIC_API_KEY or OPENAI_API_KEY, or KIBBLE_ADVISOR=ollama/);
});
