import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { VERSION } from "../lib/version.ts";
import { ROOT, runProgram } from "./support/kibble.ts";
import { assertRationVerified, copySample } from "./support/release.ts";
import { git, initRepo, makeFolder } from "./support/repo.ts";

const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** Node and npm wherever this machine keeps them, the system's programs, and no Deno. */
function pathWithoutDeno() {
  const folder = makeFolder();
  for (const name of ["node", "npm"]) {
    const program = Deno.env.get("PATH").split(":").map((entry) => join(entry, name)).find(existsSync);
    symlinkSync(realpathSync(program), join(folder, name));
  }
  return `${folder}:/usr/bin:/bin`;
}

const PATH = pathWithoutDeno();

async function npm(...args) {
  // The user's own npm settings name the registry, and the cache spares a download.
  const env = { PATH, HOME: homedir(), NODE_EXTRA_CA_CERTS: Deno.env.get("KIBBLE_CA_CERT") };
  const { code, stdout, stderr } = await runProgram(["npm", ...args], { cwd: makeFolder(), env });
  assert.equal(code, 0, stderr);
  return stdout;
}

async function installAndRunSample(specifier, env) {
  const prefix = makeFolder();
  await npm("install", "--global", "--prefix", prefix, "--prefer-offline", "--no-audit", "--no-fund", specifier);
  const run = (...words) => runProgram(words, { cwd: copySample("ration"), env: { PATH, ...env } });
  const kibble = join(prefix, "bin/kibble");

  assert.equal((await run("sh", "-c", "command -v deno")).stdout, "");
  const outcome = await run(kibble, "--json", "--network", "none");
  assertRationVerified(outcome.report);
  assert.equal(outcome.code, 0, outcome.stderr);
  assert.equal((await run(kibble, "--no-such-flag")).code, 2);
}

Deno.test("npm installs a packed tarball, whose first run fetches its libraries", async () => {
  const folder = makeFolder();
  const [{ filename, files }] = JSON.parse(await npm("pack", "--json", "--pack-destination", folder, ROOT));
  assert.deepEqual(files.filter(({ path }) => /_test\.ts$|testdata|^tests\//.test(path)), []);
  await installAndRunSample(join(folder, filename), { DENO_DIR: makeFolder() });
});

Deno.test("npm installs a git URL", async () => {
  // A repository of the working tree, so that what is tested is not the last commit.
  const clone = makeFolder();
  for (const path of git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(clone, path));
  }
  await installAndRunSample(`git+file://${initRepo(clone, ROOT)}`);
});

Deno.test("package.json has kibble's version, and leaves the libraries to deno.json", () => {
  assert.equal(manifest.version, VERSION);
  assert.equal(manifest.dependencies, undefined, "add libraries with `DENO_NO_PACKAGE_JSON=1 deno add`");
});
