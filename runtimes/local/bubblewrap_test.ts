import assert from "node:assert/strict";
import { envIn, imageOf, open, say, scratchFolder, start, writeProgram } from "../testing/helpers.ts";
import { SYSTEM_ENV } from "./folders.ts";

async function sandboxWith(toolchain, script) {
  await using folder = await scratchFolder();
  const home = folder.path;
  for (const path of ["shims", `${toolchain}/bin`, `${toolchain}/etc`]) {
    await Deno.mkdir(`${home}/${path}`, { recursive: true });
  }
  writeProgram(`${home}/shims/go`, `echo ${home}/${toolchain}`);
  writeProgram(`${home}/${toolchain}/bin/lent-tool`, "echo lent");
  for (const path of ["secret", `${toolchain}/etc/token`]) await Deno.writeTextFile(`${home}/${path}`, "secret");
  await using runtime = await open({
    choice: "bubblewrap",
    env: envIn(home, { PATH: `${home}/shims:${SYSTEM_ENV.PATH}` }),
  });
  const said = await say(await start(runtime, await imageOf(runtime, "any")), `cd ${home} 2>/dev/null; ${script}`);
  return { said, stillThere: await Deno.stat(`${home}/${toolchain}/bin/lent-tool`).then(() => true, () => false) };
}

Deno.test("a toolchain in the home folder is lent, without the home, its settings or any change", async () => {
  const script =
    "lent-tool; ls . .sdk/etc; rm .sdk/bin/lent-tool; ls /etc/shadow /etc/ssl/private /etc/machine-id 2>/dev/null";
  assert.deepEqual(await sandboxWith(".sdk", script), { said: "lent\n.:\n\n.sdk/etc:", stillThere: true });
});

Deno.test("a toolchain that shares ~/.local is not lent", async () => {
  assert.equal((await sandboxWith(".local", "command -v lent-tool")).said, "");
});
