import { equal } from "node:assert/strict";
import { join } from "node:path";
import { git, makeFolder, makeRepo, writeFiles } from "../../tests/support/repo.ts";
import { withTreeAt } from "./history.ts";
import { openTargets } from "./open.ts";

async function lookAt(root, ref, look) {
  const [{ repository }] = await openTargets([root]);
  return await withTreeAt(repository, git(root, "rev-parse", ref).trim(), look);
}

Deno.test("an earlier tree has its submodules as they were then", async () => {
  const repo = makeRepo({ "README.md": "" });
  git(repo, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", makeRepo({ word: "old" }), "inner");
  git(repo, "commit", "--quiet", "--message", "Add a submodule");
  writeFiles(repo, { "inner/word": "new" });
  git(join(repo, "inner"), "commit", "--quiet", "--all", "--message", "Change");
  const read = async (root) => (await openTargets([root]))[0].repository.read("inner/word");
  equal(await lookAt(repo, "HEAD", read), "old");
});

Deno.test("git can read the history of a tree from a shallow clone", async () => {
  const origin = makeRepo({ "README.md": "" });
  git(origin, "commit", "--quiet", "--allow-empty", "--message", "Second");
  const clone = makeFolder();
  git(clone, "clone", "--quiet", "--depth=1", `file://${origin}`, ".");
  equal(await lookAt(clone, "HEAD", (root) => git(root, "log", "--format=%s")), "Second\n");
});
