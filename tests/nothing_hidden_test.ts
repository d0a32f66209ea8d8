import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeFolder, makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const OFFLINE = ["--json", "--network", "none", "--runtime", "podman"];

async function expectVerdicts(cases, env = {}) {
  const readme = cases.map(([line], n) => `## Part ${n}\n${fence(line)}`).join("");
  const { report } = await runKibble([...OFFLINE, makeRepo({ "README.md": readme })], { env });
  deepEqual(verdictsIn(report).map((verdict, n) => [cases[n][0], verdict.split(" ")[0]]), cases);
}

Deno.test("a failure is a failure wherever it stands", () =>
  expectVerdicts([
    ["sh -c 'echo Usage: x; exit 2' 2>&1 | head", "FAIL"],
    ["sh -c 'echo bad; exit 1' && test -f x", "FAIL"],
    ["false && echo a; echo b", "FAIL"],
    ["test -f x && echo a; echo b", "PASS"],
    ["f() { false; echo x; }", "PASS"],
    ["f", "FAIL"],
    ["sh -c 'exit 4' & wait", "FAIL"],
  ]));

Deno.test("the sandbox is like a reader's machine", async () => {
  const on = (name) => ({ KIBBLE_IMAGE_BASE: Deno.env.get(`KIBBLE_IMAGE_${name}`) });
  await expectVerdicts([
    ["tput setaf 1", "PASS"],
    [`perl -MIO::Socket::INET -e 'IO::Socket::INET->new(LocalPort => 80, Listen => 1) or die'`, "PASS"],
  ]);
  await expectVerdicts([["ls ~/go/bin/", "PASS"]], on("GO"));
  await expectVerdicts([["cat ~/.cargo/env", "PASS"]], on("RUST"));
  await expectVerdicts([["ln -s /bin/true /usr/local/bin/yarnpkg", "PASS"]], on("NODE"));
});

Deno.test("a checkout with CRLF is sent as a reader on Linux would have it", async () => {
  const repo = makeRepo({ "README.md": fence("./hello"), "hello": "#!/bin/sh\necho hi\n" });
  git(repo, "config", "core.autocrlf", "true");
  rmSync(`${repo}/hello`);
  git(repo, "checkout", "hello");
  match(readFileSync(`${repo}/hello`, "utf8"), /\r/);
  deepEqual(verdictsIn((await runKibble([...OFFLINE, repo])).report), ["PASS"]);
});

Deno.test("a page that cannot be read whole gets a warning, and one that is left out is listed", async () => {
  const { stdout } = await runKibble([
    "scan",
    makeFolder({
      "README.md": Buffer.from("\ufeff# Hi\n", "utf16le"),
      "docs/a.md": Buffer.from("caf\xe9\n", "latin1"),
      "docs/b.md": "```json\n{}\n\nThen:\n" + fence("true"),
      "docs/c.md": "<!-- note\n" + fence("true"),
      "CHANGELOG.md": "",
    }),
  ]);
  for (
    const said of [
      /README.md:1: it is not UTF-8/,
      /a.md:1: it is not UTF-8/,
      /b.md:1: this fence is not closed/,
      /c.md:1: no --> closes/,
      /CHANGELOG.md +its name/,
    ]
  ) match(stdout, said);
});

Deno.test("no report or baseline goes through a link of the repository's", async () => {
  const outside = `${makeFolder({ secret: "private words" })}/secret`;
  const cwd = makeRepo({ "README.md": "" });
  symlinkSync(outside, `${cwd}/out.json`);
  for (
    const flags of [["--report", "json=out.json"], ["--baseline", "out.json"], [
      "--write-baseline",
      "--baseline",
      "out.json",
    ]]
  ) {
    const { code, stderr } = await runKibble(flags, { cwd });
    equal(code, 2);
    match(stderr, /is a link/);
    doesNotMatch(stderr, /private/);
  }
  equal(readFileSync(outside, "utf8"), "private words");
});

Deno.test("a run in which the project was never exercised exits 3, and says what stood in the way", async () => {
  const repo = makeRepo({ "README.md": fence("mkdir demo\nproject run <your-file>") });
  const { code, stdout } = await runKibble(["--network", "none", repo]);
  equal(code, 3);
  match(stdout.trim().split("\n").at(-1), /never exercised: README.md:4 .*<your-file>/);
});
