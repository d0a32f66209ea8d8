import assert from "node:assert/strict";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { SYSTEM_ENV } from "./local/folders.ts";
import { outputOf, run } from "./program.ts";
import { envIn, scratchFolder } from "./testing/helpers.ts";
import { startRegistry } from "./testing/registry.ts";

Deno.test("as an ordinary user: rootless Podman and bubblewrap pass the suite", async () => {
  await using folder = await scratchFolder();
  await using registry = await startRegistry(folder.path);
  // That user may be unable to read this checkout or Deno's cache, so it gets copies.
  const copies = {
    deno: Deno.execPath(),
    runtimes: import.meta.dirname,
    zod: dirname(fileURLToPath(import.meta.resolve("zod"))),
  };
  for (const [name, path] of Object.entries(copies)) {
    await outputOf(["cp", "-r", path, `${folder.path}/${name}`], SYSTEM_ENV);
  }
  await Deno.writeTextFile(`${folder.path}/deno.json`, JSON.stringify({ imports: { zod: "./zod/index.js" } }));
  const isRoot = Deno.uid() === 0;
  if (isRoot) await outputOf(["chown", "-R", "kibble-test:", folder.path], SYSTEM_ENV);

  const asUser = isRoot ? ["setpriv", "--reuid=kibble-test", "--regid=kibble-test", "--clear-groups"] : [];
  const test = [`${folder.path}/deno`, "test", "--no-check", "--allow-all", "runtimes/testing/ordinary_user.ts"];
  const env = envIn(folder.path, { REPOSITORY: registry.repository, NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" });
  const { code, stdout, stderr } = await run([...asUser, ...test], env, { cwd: folder.path });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /2 passed \(\d+ steps\)/);
});
