import assert from "node:assert/strict";
import { openTargets } from "./open.ts";
import { Scratch } from "./testing.ts";

Deno.test("openTargets: PATHs of one work tree share a target, and a bad one stops nothing", async () => {
  using tree = new Scratch({ "a/README.md": "", "a/docs/x.md": "", "a/odd:7": "", "b/README.md": "" }).commit("a");
  const paths = ["a/docs", "gone", "b", "a/README.md:12", "a/docs/", "a/odd:7", "a"];
  const targets = await openTargets(paths.map((path) => tree.at(path)));
  assert.deepEqual(targets.map((t) => "problem" in t ? [t.name, t.problem.reason] : [t.repository.name, t.scopes]), [
    ["a", [{ path: "docs" }, { path: "README.md", line: 12 }, { path: "odd:7" }, { path: "" }]],
    ["gone", "bad-path"],
    ["b", [{ path: "" }]],
  ]);
});

Deno.test("openTargets: each bad PATH has its remedy", async () => {
  using tree = new Scratch({ "repo/README.md": "", "repo/docs/x.md": "", "private/notes.md": "" }).commit("repo");
  Deno.symlinkSync("../private", tree.at("repo/out"));
  Deno.symlinkSync("../private/notes.md", tree.at("repo/out.md"));
  const cases = {
    "REDME.md": /did you mean .*README.md/,
    "README.md/x": /does not exist/,
    "README.md:0": /not a line/,
    "docs:3": /not a line/,
    "out": /leads out/,
    "out/notes.md": /leads out/,
    ".git": /leads out/,
    "out.md": /link to a file that is not sent/,
  };
  for (const [path, message] of Object.entries(cases)) {
    assert.match((await tree.problem(`repo/${path}`)).message, message);
  }
});

Deno.test("openTargets: a lone document brings its folder only with a manifest or config", async () => {
  using tree = new Scratch({ "notes.md": "", "private.txt": "" });
  assert.deepEqual([...(await tree.open("notes.md")).files], ["notes.md"]);
  tree.write({ "go.mod": "" });
  assert.deepEqual([...(await tree.open("notes.md")).files], ["go.mod", "notes.md", "private.txt"]);
  using named = new Scratch({ "notes.md": "", "Tally.csproj": "" });
  assert.deepEqual([...(await named.open("notes.md")).files].sort(), ["Tally.csproj", "notes.md"]);
});

Deno.test("openTargets: an ignored document or folder can be named", async () => {
  using tree = new Scratch({ ".gitignore": "out/\n", "out/page.md": "text", "out/other": "" }).commit();
  const withPage = await tree.open("out/page.md");
  assert.deepEqual([...withPage.files], [".gitignore", "out/page.md"]);
  assert.equal(withPage.read("out/page.md"), "text");
  const folder = await tree.open("out");
  assert.deepEqual([folder.name, folder.identity.inGit, ...folder.files], ["out", false, "other", "page.md"]);
});

Deno.test("openTargets: the config, under either name, ignored or not", async () => {
  using tree = new Scratch({ ".gitignore": ".kibble.*", ".kibble.yaml": "disable: true" }).commit();
  assert.ok((await tree.open()).config.examples.disable);
  tree.write({ ".kibble.yaml": "\nnope: 1" });
  assert.deepEqual((await tree.problem()).place, { doc: ".kibble.yaml", line: 2 });
  Deno.truncateSync(tree.at(".kibble.yaml"), 2 ** 30);
  assert.match((await tree.problem()).message, /1 MiB/);
  tree.write({ ".kibble.yml": "" });
  assert.match((await tree.problem()).message, /keep one/);
});

Deno.test("read: only the repository's own files, through links too", async () => {
  using tree = new Scratch({
    "r/.gitignore": ".env",
    "r/.env": "x",
    "r/d/a.md": "\uFEFFa\r\n",
    "r/big.md": "",
    key: "x",
  });
  const links = { inside: "d/a.md", outside: "../key", ignored: ".env", git: ".git/config", loop: "loop", folder: "d" };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, tree.at(`r/${name}`));
  const { read } = await tree.commit("r").open("r");
  assert.deepEqual([read("d/a.md"), read("inside")], ["a\r\n", "a\r\n"]);
  for (const path of ["outside", "ignored", "git", "loop", "folder", ".env", "../key"]) {
    assert.equal(read(path), undefined);
  }
  Deno.truncateSync(tree.at("r/big.md"), 5 * 2 ** 20 + 1);
  assert.throws(() => read("big.md"), { reason: "too-large", place: { doc: "big.md" } });
});

Deno.test("identity: remotes, manifests, branch and nearest tag", async () => {
  using tree = new Scratch({ "go.mod": "module example.com/tally/v2" });
  tree.git("init", "--initial-branch=trunk");
  assert.deepEqual((await tree.open()).identity, { inGit: true, urls: ["example.com/tally"], branch: "trunk" });
  tree.commit().git("tag", "v1.2.0");
  tree.commit().git("remote", "add", "base", "git@github.com:Acme/tally.git");
  tree.git("remote", "add", "origin", "https://token@github.com/me/tally");
  tree.git("checkout", "--detach");
  const urls = ["github.com/me/tally", "github.com/acme/tally", "example.com/tally"];
  assert.deepEqual((await tree.open()).identity, { inGit: true, urls, tag: "v1.2.0" });
});
