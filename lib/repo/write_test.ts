import assert from "node:assert/strict";
import { Scratch } from "./testing.ts";
import { replaceFile } from "./write.ts";

Deno.test("replaceFile: keeps the BOM, line ends, mode and link, and leaves nothing behind", async () => {
  using tree = new Scratch({ "a.md": "\uFEFFold\r\n" });
  Deno.chmodSync(tree.at("a.md"), 0o767);
  Deno.symlinkSync("a.md", tree.at("link.md"));
  await replaceFile(tree, "link.md", (text) => text.replace("old", "new"));
  assert.deepEqual(Deno.readFileSync(tree.at("a.md")), new TextEncoder().encode("\uFEFFnew\r\n"));
  assert.equal(Deno.statSync(tree.at("a.md")).mode! & 0o777, 0o767);
  assert.deepEqual([...(await tree.open()).files], ["a.md", "link.md"]);
  assert.equal(Deno.readLinkSync(tree.at("link.md")), "a.md");
});

Deno.test("replaceFile: a new file starts empty", async () => {
  using tree = new Scratch();
  await replaceFile(tree, "new/file", (text) => `[${text}]`);
  assert.equal(Deno.readTextFileSync(tree.at("new/file")), "[]");
});

Deno.test("replaceFile: never writes outside the repository", async () => {
  using tree = new Scratch({ "repo/.git/config": "kept", "out/file": "kept" });
  const links = { file: "../out/file", folder: "../out", broken: "../out/new", git: ".git" };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, tree.at(`repo/${name}`));
  for (
    const path of ["../out/file", tree.at("out/file"), "file", "folder/new/x", "broken", ".git/config", "git/config"]
  ) {
    await assert.rejects(replaceFile({ root: tree.at("repo") }, path, () => "lost"), { reason: "bad-path" }, path);
  }
  assert.deepEqual([...(await tree.open("out")).files], ["file"]);
  assert.equal(Deno.readTextFileSync(tree.at("out/file")), "kept");
});

Deno.test("replaceFile: refuses a file that is not UTF-8", async () => {
  using tree = new Scratch();
  Deno.writeFileSync(tree.at("latin.md"), Uint8Array.of(0xe9));
  await assert.rejects(replaceFile(tree, "latin.md", () => ""), { message: /not valid UTF-8/ });
  assert.deepEqual(Deno.readFileSync(tree.at("latin.md")), Uint8Array.of(0xe9));
});
