import assert from "node:assert/strict";
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runProgram } from "./support/kibble.ts";
import { ARCHIVE, makeRelease, serveReleases } from "./support/release.ts";
import { makeFolder } from "./support/repo.ts";

function install(release, server, args, env = {}) {
  return runProgram(["sh", join(release, "install.sh"), ...args], { env: { GITHUB_SERVER_URL: server.url, ...env } });
}

Deno.test("install.sh takes the latest release, or the one named, and replaces an older one", async () => {
  const latest = await makeRelease("echo two");
  await using server = serveReleases({ "v1.0.0": await makeRelease("echo one"), "v2.0.0": latest });
  const HOME = makeFolder({}, "a home");
  for (const [args, printed] of [[[], "two\n"], [["1.0.0"], "one\n"], [["v2.0.0"], "two\n"]]) {
    const { code, stdout, stderr } = await install(latest, server, args, { HOME });
    assert.equal(code, 0, stderr);
    assert.match(stdout, /Add .*\.local\/bin to PATH/);
    assert.equal((await runProgram([join(HOME, ".local/bin/kibble")])).stdout, printed);
  }
});

const refusals = [
  { fault: "a changed archive", says: /checksum .* is not the one/, spoil: (at) => appendFileSync(at(ARCHIVE), "\0") },
  { fault: "no checksums.txt", says: /checksums.txt could not be/, spoil: (at) => rmSync(at("checksums.txt")) },
  { fault: "no archive", says: /tar.gz could not be downloaded/, spoil: (at) => rmSync(at(ARCHIVE)) },
  {
    fault: "a checksum only for a longer name",
    says: /has no line for/,
    spoil: (at) =>
      writeFileSync(at("checksums.txt"), readFileSync(at("checksums.txt"), "utf8").replace(ARCHIVE, `${ARCHIVE}.sig`)),
  },
  { fault: "a program that cannot start", says: /does not start here/, program: "exit 127" },
  { fault: "a version that is a path", says: /version must read/, version: "1.0.0/../v1.0.0" },
];

for (const { fault, says, spoil, version = "1.0.0", program = "echo new" } of refusals) {
  Deno.test(`install.sh refuses ${fault}, and keeps what was installed`, async () => {
    const release = await makeRelease(program);
    spoil?.((name) => join(release, name));
    await using server = serveReleases({ "v1.0.0": release });
    const folder = makeFolder({ kibble: "old" });
    const { code, stderr } = await install(release, server, [version, folder]);
    assert.equal(code, 1);
    assert.match(stderr, says);
    assert.deepEqual(readdirSync(folder), ["kibble"]);
    assert.equal(readFileSync(join(folder, "kibble"), "utf8"), "old");
  });
}

Deno.test("the checkout's install.sh asks which repository to use", async () => {
  const { code, stderr } = await runProgram(["sh", join(ROOT, "scripts/ship/install.sh")]);
  assert.equal(code, 1);
  assert.match(stderr, /set KIBBLE_REPOSITORY/);
});
