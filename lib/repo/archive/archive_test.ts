import assert from "node:assert/strict";
import { archiveTree, checkTreeSize } from "./archive.ts";
import { inventoryOf } from "./inventory.ts";
import { archiveFiles } from "./tar.ts";
import { Scratch } from "../testing.ts";

/** Runs the system's tar on an archive. */
async function tar(archive: ReadableStream<Uint8Array>, ...args: string[]) {
  const child = new Deno.Command("tar", { args: ["-f", "-", ...args], stdin: "piped", stdout: "piped" }).spawn();
  const [{ success, stdout }] = await Promise.all([child.output(), archive.pipeTo(child.stdin)]);
  assert.ok(success);
  return new TextDecoder().decode(stdout);
}

Deno.test("archiveTree: tar gives back contents, modes, links and long names", async () => {
  const long = `${"folder/".repeat(40)}${"é".repeat(100)}`;
  const large = Array.from({ length: 400_000 }, (_, n) => n).join();
  using tree = new Scratch({ [long]: "deep", "run.sh": "#!/bin/sh", empty: "", large });
  using copy = new Scratch();
  Deno.chmodSync(tree.at("run.sh"), 0o4700);
  Deno.symlinkSync(long, tree.at("link"));
  const repository = await tree.open();
  const sent = new Map();
  await tar(archiveTree(repository, { sent }), "-x", "--strip-components=1", "-C", copy.root);
  assert.equal(Deno.readTextFileSync(copy.at("link")), "deep");
  assert.equal(Deno.readTextFileSync(copy.at("large")), large);
  assert.deepEqual([sent.size, inventoryOf(await copy.open())], [5, sent]);
  const listing = await tar(archiveTree(repository, { only: (path) => path === "run.sh" }), "-tv", "--numeric-owner");
  assert.match(listing, /^d.*\n-rwxr-xr-x 0\/0 .*\/run.sh\n$/);
});

Deno.test("archiveTree: git's index speaks for a disk with no modes or links", async () => {
  using tree = new Scratch({ "run.sh": "text", plain: "" });
  Deno.chmodSync(tree.at("run.sh"), 0o755);
  Deno.symlinkSync("run.sh", tree.at("link"));
  tree.commit();
  for (const name of ["core.fileMode", "core.symlinks"]) tree.git("config", name, "false");
  Deno.removeSync(tree.at("link"));
  tree.write({ link: "run.sh" });
  Deno.chmodSync(tree.at("run.sh"), 0o644);
  Deno.chmodSync(tree.at("plain"), 0o777);
  const repository = await tree.open();
  assert.match(
    await tar(archiveTree(repository), "-tv"),
    /^d.*\nl.*\/link -> run.sh\n-rw-r--r--.*\/plain\n-rwxr-xr-x.*\/run.sh/,
  );
  assert.equal(repository.read("link"), "text");
});

Deno.test("archiveTree: a file that vanishes, or a folder that becomes a link, is a Problem", async () => {
  using tree = new Scratch({ "d/a": "", "e/a": "" });
  const repository = await tree.open();
  const drain = () => archiveTree(repository).pipeTo(new WritableStream());
  Deno.removeSync(tree.at("d/a"));
  await assert.rejects(drain, { name: "Problem", message: /Cannot read d\/a: it is gone/ });
  Deno.removeSync(tree.at("d"));
  Deno.symlinkSync("e", tree.at("d"));
  await assert.rejects(drain, { name: "Problem", message: /^d changed/ });
});

Deno.test("archiveTree: a file that shrinks while it is sent is a Problem", async () => {
  using tree = new Scratch({ large: "" });
  Deno.truncateSync(tree.at("large"), 2 ** 26);
  await assert.rejects(async () => {
    for await (const _ of archiveTree(await tree.open())) Deno.truncateSync(tree.at("large"));
  }, { name: "Problem", message: /^large changed/ });
});

Deno.test("checkTreeSize: past 2 GiB, it names what is heaviest", async () => {
  using tree = new Scratch({ "data/a": "", "data/b": "" });
  for (const path of ["data/a", "data/b"]) Deno.truncateSync(tree.at(path), 2 ** 30);
  await checkTreeSize(await tree.open());
  tree.write({ extra: "x" });
  await assert.rejects(checkTreeSize(await tree.open()), { reason: "too-large", message: /2 GiB.*with data$/ });
});

Deno.test("archiveFiles: text, with a mode", async () => {
  const files = [{ path: "bin/é", contents: "é\n", mode: 0o755 }, { path: "empty", contents: "" }];
  assert.equal(await tar(archiveFiles(files), "-xO"), "é\n");
  assert.match(await tar(archiveFiles(files), "-tv"), /^-rwxr-xr-x.*\n-rw-r--r--.* empty\n$/);
});

Deno.test("inventoryOf: follows the files' names, modes and contents, and nothing else", async () => {
  using tree = new Scratch({ code: "1" });
  const digest = async () => [...inventoryOf(await tree.open())].join();
  const digests = [await digest()];
  Deno.utimeSync(tree.at("code"), 1, 1);
  assert.equal(await digest(), digests[0]);
  tree.write({ code: "2" });
  digests.push(await digest());
  Deno.chmodSync(tree.at("code"), 0o755);
  digests.push(await digest());
  Deno.renameSync(tree.at("code"), tree.at("moved"));
  assert.equal(new Set([...digests, await digest()]).size, 4);
});
