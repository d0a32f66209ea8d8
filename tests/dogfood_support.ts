import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../lib/shell/quote.ts";
import { ROOT, runKibble, spawnKibble } from "./support/kibble.ts";
import { makeFolder } from "./support/repo.ts";

export const FIXTURES = join(ROOT, "tests/fixtures/dogfood");
export const TOOLS = join(Deno.env.get("KIBBLE_TOOLS") ?? join(ROOT, ".tools"), "dogfood/node_modules");
export const USER = { email: "ada@example.com", password: `c0rrect'h"orse $& staple` };
export const SIGN_IN = "Open {{base_url}} and sign in as {{user_email}} with {{user_password}} to see the stock.";

export function onMachine(name) {
  return Deno.env.get("PATH").split(":").map((folder) => join(folder, name)).find(existsSync) ?? assert.fail(name);
}

export function standIn(name) {
  return `#!/bin/sh\nexec node ${quote(join(FIXTURES, "stand_in.mjs"))} ${name} "$@"\n`;
}

/** A project whose PATH holds only `programs` and a few plain tools, so that no real agent or scheduler can be run. */
export function makeProject({ config, files = {}, programs = {}, name } = {}) {
  const bin = makeFolder(programs, "bin");
  for (const tool of ["node", "sh", "cat", "cp", "sleep", "setsid"]) symlinkSync(onMachine(tool), join(bin, tool));
  const home = makeFolder({}, "home");
  const settings = config && {
    "dogfoodrc.json": JSON.stringify({ portals: [{ id: "wms", url: "http://127.0.0.1:9" }], ...config }),
    ".dogfood/config/credentials.json": JSON.stringify({ users: { admin: USER } }),
  };
  const root = makeFolder({ ...settings, ...files }, name);
  const CALLS = join(home, "calls");
  const options = (env) => ({ cwd: root, env: { PATH: bin, HOME: home, CALLS, ...env } });
  const read = (path) => readFileSync(join(root, path), "utf8");
  return {
    root,
    home,
    read,
    json: (path) => JSON.parse(read(path)),
    run: (line, env) => runKibble(["dogfood", ...line.split(" ")], options(env)),
    spawn: (line) => spawnKibble(["dogfood", ...line.split(" ")], options()),
    calls: () => readFileSync(CALLS, "utf8").trim().split("\n").map((line) => JSON.parse(line)),
  };
}

export function assertExit({ code, stdout, stderr }, expected, pattern = /^/) {
  assert.equal(code, expected, stdout + stderr);
  assert.match(stdout + stderr, pattern);
}

/** Looks for the password in any spelling, by its first word. */
export function assertNoCredentials({ root }) {
  const folder = join(root, ".dogfood");
  const leaks = readdirSync(folder, { recursive: true }).filter((path) =>
    !path.startsWith("config") && statSync(join(folder, path)).isFile() &&
    /c0rrect|ada@example/.test(readFileSync(join(folder, path), "utf8"))
  );
  assert.deepEqual(leaks, []);
}
