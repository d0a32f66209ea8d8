import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { cloneRecipe, readme, scriptProject } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { git, makeFolder, makeRepo, writeFiles } from "./support/repo.ts";

const FILES = {
  ...scriptProject("bark", "'Usage: bark [--loud]'"),
  "README.md": readme(cloneRecipe("bark"), ["bark --loud"]),
  "docs/a.md": readme(["bark", "bark --loud"]),
  "docs/b.md": readme(["bark", "ls --no-such-flag"]),
  "docs/c.md": readme(["bark <file>"]),
};
const CHECK = ["--json", "--network", "none"];

Deno.test("the shards' reports, merged, are one run's", async () => {
  const cwd = makeRepo(FILES, { name: "bark" });
  const [whole, ...shards] = await Promise.all(
    [[], ["--shard", "1/2"], ["--shard", "2/2"]].map((flags) => runKibble([...CHECK, ...flags], { cwd })),
  );
  const folder = makeFolder();
  const files = shards.map(({ stdout }, index) => {
    writeFileSync(`${folder}/${index}.json`, stdout);
    return `${folder}/${index}.json`;
  });
  const merged = await runKibble(["merge", "--json", ...files], { cwd });
  const essence = ({ code, report }) => [
    code,
    report.checks.map(({ kind, doc, status, findings }) => [kind, doc, status, findings]),
  ];
  assert.deepEqual(essence(merged), essence(whole));
  assert.equal(whole.code, 1);
  assert.deepEqual(shards.map(({ report }) => report.checks.filter(({ kind }) => kind === "example").length), [2, 2]);

  const partial = await runKibble(["merge", files[0]], { cwd });
  assert.notEqual(partial.code, 0);
  assert.match(partial.stdout + partial.stderr, /shard 2/i);

  writeFileSync(files[1], (await runKibble([...CHECK, "--shard=2/2", "docs/c.md"], { cwd })).stdout);
  const mixed = await runKibble(["merge", ...files], { cwd });
  assert.match(mixed.stdout, /did not divide the same documents/);
});

Deno.test("--changed-since checks the changed documents, or all if anything else changed", async () => {
  const cwd = makeRepo(FILES, { name: "bark" });
  git(cwd, "tag", "base");
  const checked = async () => {
    const { code, report } = await runKibble([...CHECK, "--changed-since", "base"], { cwd });
    return [code, ...report.checks.filter(({ kind }) => kind === "example").map(({ doc }) => doc)];
  };
  assert.deepEqual(await checked(), [0]);
  writeFiles(cwd, { "docs/a.md": readme(["bark"]) });
  git(cwd, "commit", "-qam", "Shorten a page");
  writeFiles(cwd, { "docs/new.md": readme(["bark"]) });
  assert.deepEqual(await checked(), [0, "docs/a.md", "docs/new.md"]);
  writeFiles(cwd, scriptProject("bark"));
  assert.deepEqual(await checked(), [1, "README.md", "docs/a.md", "docs/b.md", "docs/c.md", "docs/new.md"]);
});

Deno.test("a changed page checks those that include it, and a changed source file checks all", async () => {
  const cwd = makeRepo({
    ...FILES,
    "docs/shown.rst": ".. literalinclude:: ../bark.sh\n   :language: sh\n\n.. include:: ../parts/more.rst\n",
    "parts/more.rst": ".. code:: sh\n\n   bark\n",
  }, { name: "bark" });
  const planned = async (path) => {
    appendFileSync(`${cwd}/${path}`, "\n");
    const { stdout } = await runKibble(["--plan", "--changed-since", "HEAD"], { cwd });
    return JSON.parse(stdout).documents.map(({ doc }) => doc);
  };
  assert.deepEqual(await planned("parts/more.rst"), ["docs/shown.rst"]);
  assert.deepEqual(await planned("bark.sh"), ["README.md", "docs/a.md", "docs/b.md", "docs/c.md", "docs/shown.rst"]);
});
