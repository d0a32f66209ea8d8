import { deepEqual, equal } from "node:assert/strict";
import { git, makeRepo, writeFiles } from "../../tests/support/repo.ts";
import { firstParents } from "../repo/history.ts";
import { openTargets } from "../repo/open.ts";
import { lineBefore, traceLine } from "./trace_line.ts";

for (
  const [name, before, after, line, expected] of [
    ["pushed down", "a|tool run", "new|a|tool run", 3, 2],
    ["added", "a|b", "a|tool run|b", 2, undefined],
    ["edited among new lines", "a|tool run --fast|b", "a|Some words.|More.|tool run --fsat|b", 4, 2],
    ["moved", "tool run|a|b|c", "a|b|c|tool run", 4, 1],
    ["replaced one for one", "a|true|b", "a|./check --all|b", 2, 2],
    ["new in a rewritten section", "a|Old words.|b", "a|Other text here|tool run|b", 3, undefined],
  ]
) {
  Deno.test(`lineBefore: ${name}`, () => {
    equal(lineBefore(before.replaceAll("|", "\n"), after.replaceAll("|", "\n"), line), expected);
  });
}

Deno.test("traceLine follows a rename and a merge, back to the commit that added the line", async () => {
  const words = "Many words that stay as they are.\n".repeat(4);
  const repo = makeRepo({ "old.md": words });
  const commit = (files) => {
    writeFiles(repo, files);
    git(repo, "commit", "--quiet", "--all", "--allow-empty", "--message", "Change");
  };
  commit({ "old.md": `tool run\n${words}` });
  commit({});
  git(repo, "switch", "--quiet", "--create", "side");
  git(repo, "mv", "old.md", "README.md");
  commit({ "README.md": `Title\ntool run\n${words}` });
  git(repo, "switch", "--quiet", "main");
  git(repo, "merge", "--quiet", "--no-ff", "--message", "Merge", "side");
  writeFiles(repo, { "README.md": `Draft\nTitle\ntool run\n${words}` });
  const [{ repository }] = await openTargets([repo]);
  const places = await traceLine(repository, "README.md", 3, await firstParents(repository));
  deepEqual(places.map(({ doc, line }) => `${doc}:${line}`), ["README.md:2", "old.md:1", "old.md:1"]);
});
