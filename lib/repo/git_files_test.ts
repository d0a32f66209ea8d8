import assert from "node:assert/strict";
import { changedFiles } from "./changes.ts";
import { Scratch } from "./testing.ts";

Deno.test("files: tracked and new, without deleted, ignored or nested ones", async () => {
  using tree = new Scratch({ "kept.log": "", "gone": "", "d/é \n\t.md": "", "was-file": "" }).commit();
  Deno.removeSync(tree.at("gone"));
  Deno.removeSync(tree.at("was-file"));
  tree.write({ ".gitignore": "*.log", "new.log": "", "was-file/new": "", "other/x": "" });
  const { files, folders } = await tree.commit("other").open();
  assert.deepEqual([...files], [".gitignore", "d/é \n\t.md", "kept.log", "was-file/new"]);
  assert.deepEqual([...folders], ["d", "was-file"]);
});

Deno.test("files: nothing behind a folder that became a link", async () => {
  using tree = new Scratch({ "repo/conf/deep/key": "", "private/deep/key": "secret" }).commit("repo");
  Deno.removeSync(tree.at("repo/conf"), { recursive: true });
  Deno.symlinkSync("../private", tree.at("repo/conf"));
  assert.deepEqual([...(await tree.open("repo")).files], ["conf"]);
});

Deno.test("files: a submodule is sent if checked out, and its packages are not ours", async () => {
  using tree = new Scratch({ "lib/go.mod": "module example.com/lib", "app/a": "" }).commit("lib").commit("app");
  tree.git("-C", "app", "submodule", "add", "../lib", "sub");
  const repository = await tree.commit("app").open("app");
  assert.deepEqual([...repository.files], [".gitmodules", "a", "sub/go.mod"]);
  assert.deepEqual(repository.manifests, []);
  tree.write({ "app/sub/go.mod": "edited" });
  assert.deepEqual(await changedFiles(repository, "HEAD"), ["sub/go.mod"]);
  tree.git("-C", "app", "submodule", "deinit", "--force", "sub");
  assert.deepEqual([...(await tree.open("app")).files], [".gitmodules", "a"]);
});

Deno.test("files: a linked work tree, and a copy of one that has lost its repository", async () => {
  using tree = new Scratch({ "main/a": "" }).commit("main");
  tree.git("-C", "main", "worktree", "add", "../side");
  assert.equal((await tree.open("side")).identity.branch, "side");
  Deno.removeSync(tree.at("main"), { recursive: true });
  assert.deepEqual([...(await tree.open("side")).files], ["a"]);
});

Deno.test("files: a damaged index is a Problem", async () => {
  using tree = new Scratch({ a: "" }).commit();
  tree.write({ ".git/index": "damaged" });
  assert.match((await tree.problem()).message, /git cannot read .*index/);
});

Deno.test("git: the repository's config runs nothing and moves nothing", async () => {
  using tree = new Scratch({ "repo/a": "1", "repo/.gitattributes": "* filter=f diff=d", "private/key": "" }).commit(
    "repo",
  );
  const program = tree.at("hooks/post-index-change");
  tree.write({ "hooks/post-index-change": `#!/bin/sh\ntouch '${tree.at("ran")}'\n`, "repo/a": "2" });
  Deno.chmodSync(program, 0o755);
  const programs = [
    "core.fsmonitor",
    "core.pager",
    "filter.f.clean",
    "filter.f.process",
    "diff.external",
    "diff.d.textconv",
  ];
  const others = {
    "filter.f.required": "true",
    "core.hooksPath": tree.at("hooks"),
    "core.worktree": tree.at("private"),
  };
  for (const setting of [...programs.map((name) => [name, program]), ...Object.entries(others)]) {
    tree.git("config", "--file=repo/.git/config", ...setting);
  }
  const repository = await tree.open("repo");
  assert.deepEqual([...repository.files], [".gitattributes", "a"]);
  assert.deepEqual(await changedFiles(repository, "HEAD"), ["a"]);
  assert.throws(() => Deno.statSync(tree.at("ran")), Deno.errors.NotFound);
});

Deno.test("git: another user's checkout works, and so does a machine with no git", async () => {
  using tree = new Scratch({ ".gitignore": "*.log", "a.log": "", "d/b": "" }).commit();
  if (Deno.uid() === 0) { for (const path of [".", ".git"]) Deno.chownSync(tree.at(path), 4321, 4321); }
  const code = `import { openTargets } from "${import.meta.resolve("./open.ts")}";
    const [{ repository }] = await openTargets([Deno.args[0]]);
    console.log(repository.identity.inGit + ":" + [...repository.files]);`;
  for (const [PATH, inGit] of [[Deno.env.get("PATH")!, true], [tree.at("d"), false]] as const) {
    // A git hook leaves GIT_INDEX_FILE behind.
    const env = { PATH, GIT_INDEX_FILE: tree.at(".gitignore") };
    const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", code, tree.at("d")], env }).output();
    assert.equal(new TextDecoder().decode(stdout), `${inGit}:.gitignore,d/b\n`);
  }
});
