import assert from "node:assert/strict";
import { changedFiles } from "./changes.ts";
import { Scratch } from "./testing.ts";

Deno.test("changedFiles: since the merge base, with uncommitted and new files", async () => {
  using tree = new Scratch({ ".gitignore": "*.log", touched: "", edited: "", deleted: "", old: "text" }).commit();
  tree.git("branch", "topic");
  tree.write({ "only-on-main": "" });
  tree.commit().git("checkout", "topic");
  tree.git("mv", "old", "renamed");
  tree.commit().write({ edited: "x", "new/é.md": "", "a.log": "" });
  Deno.removeSync(tree.at("deleted"));
  Deno.utimeSync(tree.at("touched"), 1, 1);
  assert.deepEqual(await changedFiles(await tree.open(), "main"), ["deleted", "edited", "new/é.md", "old", "renamed"]);
});

Deno.test("changedFiles: a bad ref, a shallow clone and no git each have a remedy", async () => {
  using tree = new Scratch({ "full/a": "", "plain/a": "" }).commit("full").commit("full");
  tree.git("clone", "--depth=1", `file://${tree.at("full")}`, "shallow");
  const cases = [
    ["full", "nope", /no commit called "nope".*origin\/main/],
    ["full", "--all", /no commit called/],
    ["shallow", "HEAD~1", /fetch-depth: 0/],
    ["plain", "main", /needs git history/],
  ] as const;
  for (const [folder, ref, message] of cases) {
    await assert.rejects(changedFiles(await tree.open(folder), ref), { name: "Problem", message });
  }
});
