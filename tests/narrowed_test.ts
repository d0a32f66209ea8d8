import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { cloneRecipe, readme, scriptProject } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo, writeFiles } from "./support/repo.ts";
import { findingsIn } from "./support/results.ts";

/** It has the commands that are listed, and any for which there is a file in the home folder. */
const tool = (...commands) =>
  `#!/bin/sh
case $1 in
  --help) printf 'Usage: pup <COMMAND>\\n\\nCommands:\\n${commands.map((name) => `  ${name}  Do it\\n`).join("")}' ;;
  ${commands.join("|")}) echo woof ;;
  *) [ -e ~/"$1" ] || { echo "error: unknown command $1" >&2; exit 2; } ;;
esac
`;
const PUP = { ...scriptProject("pup"), "pup.sh": tool("bark", "fetch") };

/** The exit code and findings of `--changed-since`, after an edit to one document. */
async function afterEdit(files, doc, text) {
  const cwd = makeRepo(files, { name: "pup" });
  if (text) writeFiles(cwd, { [doc]: text });
  else appendFileSync(`${cwd}/${doc}`, "\n");
  const flags = ["--json", "--strict", "--network", "none", "--changed-since", "HEAD"];
  const { code, report } = await runKibble(flags, { cwd });
  const examples = report.checks.filter(({ kind }) => kind === "example").map(({ doc }) => doc);
  return { code, examples, findings: findingsIn(report) };
}

Deno.test("a narrowed run probes the install that a whole run would, and hears the documents set aside", async () => {
  const files = {
    ...PUP,
    "lite.sh": tool("bark"),
    Makefile: `${PUP.Makefile}install-lite:\n\tinstall lite.sh /usr/local/bin/pup\n`,
    "README.md": readme(cloneRecipe("pup"), ["pup bark"]),
    "docs/lite.md": readme(cloneRecipe("pup").with(2, "make install-lite"), ["pup fetch <thing>", "pup roll <over>"]),
    "docs/tricks.md": readme(["touch ~/roll", "pup roll"]),
  };
  assert.deepEqual(await afterEdit(files, "docs/lite.md"), { code: 0, examples: ["docs/lite.md"], findings: [] });
});

Deno.test("an unchanged example still shows that a program with no help runs", async () => {
  const files = {
    ...PUP,
    "pup.sh": `#!/bin/sh\n[ $# = 0 ]\n`,
    "README.md": readme(cloneRecipe("pup"), ["pup"]),
    "docs/a.md": readme(["ls"]),
  };
  assert.deepEqual(await afterEdit(files, "docs/a.md"), { code: 0, examples: ["docs/a.md"], findings: [] });
});

Deno.test("a change to one document can break what is not in it", async (t) => {
  const files = { ...PUP, "README.md": readme(cloneRecipe("pup"), ["pup bark"]), "docs/a.md": readme(["pup fetch"]) };
  await t.step("the only mention of a command goes", async () => {
    const { findings } = await afterEdit(files, "docs/a.md", readme(["pup bark"]));
    assert.deepEqual(findings.map((finding) => finding.split(" ")[0]), ["GAP"]);
  });
  await t.step("the install that the others start from changes, but not its examples", async () => {
    const install = readme(cloneRecipe("pup").with(2, "make -s install"), ["pup bark"]);
    assert.deepEqual((await afterEdit(files, "README.md", install)).examples, ["README.md", "docs/a.md"]);
    const example = `\n${readme(cloneRecipe("pup"), ["pup bark", "ls"])}`;
    assert.deepEqual((await afterEdit(files, "README.md", example)).examples, ["README.md"]);
  });
});

Deno.test("a part with nothing to run is green only if the whole has something", async () => {
  const idle = { "README.md": readme(["pup login <token>"]), "docs/a.md": readme(["pup <file>"]) };
  assert.equal((await afterEdit(idle, "docs/a.md")).code, 3);
  assert.equal((await afterEdit({ ...idle, "docs/b.md": readme(["ls"]) }, "docs/a.md")).code, 0);

  const cwd = makeRepo(idle);
  for (const index of [1, 2, 3]) await runKibble([`--shard=${index}/3`, `--report=json=${index}.json`], { cwd });
  assert.equal((await runKibble(["merge", "1.json", "2.json", "3.json"], { cwd })).code, 3);
});

Deno.test("shards take each other's reports for no change, and are not merged across an edit", async () => {
  const cwd = makeRepo({ "README.md": readme(["ls <a>"]), "docs/a.md": readme(["ls <b>"]) });
  const mergeAfterShard = async (index) => {
    await runKibble(["--changed-since=HEAD", `--shard=${index}/2`, `--report=json=shard-${index}.json`], { cwd });
    return (await runKibble(["merge", "shard-1.json", "shard-2.json"], { cwd })).stdout;
  };
  writeFiles(cwd, { "docs/a.md": readme(["ls <c>"]) });
  await mergeAfterShard(1);
  assert.doesNotMatch(await mergeAfterShard(2), /ERROR/);
  writeFiles(cwd, { "docs/a.md": readme(["ls <d>"]) });
  assert.match(await mergeAfterShard(2), /did not divide the same documents/);
});
