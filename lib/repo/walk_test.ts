import assert from "node:assert/strict";
import { Scratch } from "./testing.ts";
import { walkFiles } from "./walk.ts";

const empty = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));

Deno.test("walkFiles: nested .gitignore files decide as they do for git", async () => {
  using tree = new Scratch({
    ".gitignore": "\uFEFF*.log\r\n/top\r\nbuild/\r\n!keep.log\r\n",
    "sub/.gitignore": "!mine.log\n/local\n!build/\n",
    ...empty("a.log A.LOG keep.log top ... build/x sub/top sub/mine.log sub/b.log sub/local sub/deep/local"),
    ...empty("sub/build/x sub/build/c.log other/build other/mine.log"),
  });
  const walked = walkFiles(tree.root).sort();
  tree.git("init");
  assert.deepEqual(walked, [...(await tree.open()).files]);
  assert.ok(walked.includes("sub/build/x") && !walked.includes("a.log"));
});

Deno.test("walkFiles: leaves out generated folders and .git, and follows no link", () => {
  using tree = new Scratch(
    empty("Cargo.toml target/x src/target/x node_modules/x env/pyvenv.cfg env/x a/.git/config b/.git dist/x"),
  );
  Deno.symlinkSync("src", tree.at("link"));
  assert.deepEqual(walkFiles(tree.root).sort(), ["Cargo.toml", "dist/x", "link", "src/target/x"]);
});
