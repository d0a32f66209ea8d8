import assert from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

Deno.test("the README's library install serves another page, and the unbuilt checkout does not shadow it", async () => {
  const manifest = {
    name: "tally",
    version: "1.0.0",
    exports: "./dist/index.mjs",
    bin: { tally: "dist/cli.mjs" },
    files: ["dist"],
    scripts: { prepack: "cp -r src dist" },
  };
  const repo = makeRepo({
    "package.json": JSON.stringify(manifest),
    "src/index.mjs": "export const total = (a, b) => a + b;\n",
    "src/cli.mjs": '#!/usr/bin/env node\nconsole.log("tally 1.0.0");\n',
    "README.md": "# tally\n\n```sh\nnpm install tally\n```\n",
    "docs/guide.md": [
      "```js\nimport { total } from 'tally';\ntotal(1, 2); // => 3\n```",
      "```js title=demo.mjs\nimport { total } from 'tally';\nconsole.log(total(2, 2));\n```",
      "```console\n$ node demo.mjs\n4\n$ npx tally --version\ntally 1.0.0\n```",
    ].join("\n\n"),
  }, { name: "tally" });
  const flags = ["--json", "--source", "checkout", "--network", "none", "--only", "library-install,example"];
  const { report, stdout } = await runKibble([...flags, repo]);
  const lines = report.checks.flatMap((check) => check.steps).flatMap((step) => step.lines);
  assert.deepEqual(lines.map(({ status }) => status), ["PASS", "PASS", "PASS", "PASS"], stdout);
});

Deno.test("a program that was only added to the reader's project is run, and its launcher is offered", async () => {
  const repo = makeRepo({
    "package.json": '{"name": "tally", "version": "1.0.0", "bin": {"tally": "cli.js"}}',
    "cli.js": "#!/usr/bin/env node\nconsole.log(3)\n",
    "README.md": "```sh\nnpm install tally\n```\n\nThen:\n\n```sh\ntally count\ntally sum\n```\n",
  });
  const { report } = await runKibble(["--json", "--source", "checkout", "--only", "example", repo]);
  assert.deepEqual(verdictsIn(report), ["GAP unknown-command", "PASS"]);
  assert.equal(report.checks.flatMap(({ findings }) => findings)[0].fix.replace, "npx tally");
});

Deno.test("a package that is added between snippets is fetched, into the reader's folder, and their names last", async () => {
  const repo = makeRepo({
    "package.json": '{"name": "tally", "version": "1.0.0"}',
    "index.js": "module.exports = (a, b) => a + b;\n",
    "README.md": [
      "```js\nconst tally = require('tally');\nconst three = tally(1, 2);\n```",
      "```sh\nmkdir ~/app && cd ~/app\nnpm install is-number@7\ntest -f package.json\n```",
      "```js\nrequire('is-number')(tally(three, 1)); // => true\n```",
    ].join("\n\n"),
  });
  const { report, stdout } = await runKibble(["--json", "--network", "install", "--only", "example", repo]);
  assert.deepEqual(verdictsIn(report), Array(5).fill("PASS"), stdout);
});
