import assert from "node:assert/strict";
import { checksOf, readme, WORKSPACES } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";
import { checkMostlyOffline } from "./checkout_run.ts";

const HOME = "https://github.com/acme/greet";
const [go, cargo, pip] = ["go", "cargo", "pip"].map((name) => WORKSPACES[name].files("--new"));

const crate = (name, more = "") => ({
  [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n${more}`,
  [`${name}/src/main.rs`]: "fn main() {}\n",
  [`${name}/src/lib.rs`]: "",
});
const workspace = (more = "") => ({
  "Cargo.toml": `[workspace]\nmembers = ["greet", "other"]\nresolver = "2"\n${more}`,
});
const node = (manifest, files = {}) => ({
  "package.json": JSON.stringify({ name: "greet", version: "1.0.0", bin: { greet: "dist/cli" }, ...manifest }),
  cli: "#!/bin/sh\necho 1.0\n",
  ...files,
});
const BUILD = "mkdir dist && cp cli dist";

/** For each layout: its files, its README's lines, and what the checks of those lines say. */
const LAYOUTS = {
  "a proxy drops vendored folders at any depth": [
    {
      ...go,
      "cmd/greet/assets.go": `package main\n\nimport _ "embed"\n\n//go:embed web/vendor/a/a.js\nvar script string\n`,
      "cmd/greet/web/vendor/a/a.js": "",
    },
    [WORKSPACES.go.install],
    /^FAIL .*web\/vendor\/a\/a.js: no matching files/,
  ],
  "two crates on one line": [
    { ...workspace(), ...crate("greet"), ...crate("other") },
    ["cargo install greet other --force", "other"],
    /^PASS .*\nPASS 1 line ran/,
  ],
  "a git source with two programs": [
    { ...workspace(), ...crate("greet"), ...crate("other") },
    [`cargo install --git ${HOME} --branch main`],
    /^FAIL .*multiple packages with binaries/,
  ],
  "a crate of a git source": [cargo, [`cargo install --git ${HOME} greet --features loud`], /^PASS/],
  "a sibling that the workspace renames": [
    {
      ...workspace(`[workspace.dependencies]\nalias = { package = "other", path = "other", version = "1" }\n`),
      ...crate("greet", "[dependencies]\nalias.workspace = true\n"),
      ...crate("other"),
    },
    ["cargo install greet"],
    /^PASS/,
  ],
  "an unreleased sibling for the tests": [
    {
      ...workspace(),
      ...crate("greet", `[dev-dependencies]\nother = { path = "../other", version = "1" }\n`),
      ...crate("other"),
    },
    ["cargo install greet"],
    /^PASS/,
  ],
  "a git source needs no sdist": [
    { ...pip, "setup.py": `open("notes.txt")\nimport setuptools\nsetuptools.setup()\n`, "notes.txt": "" },
    [`pip install "greet[loud] @ git+${HOME}.git"`],
    /^PASS/,
  ],
  "two installs on one line": [
    pip,
    ["pip install greet && pip install -U greet-words", "greet --new"],
    /^PASS .*\nPASS/,
  ],
  "a program that only prepublishOnly makes": [
    node({ scripts: { build: "true", prepublishOnly: BUILD } }),
    ["npm install -g greet", "greet"],
    /^PASS 1.0\nPASS/,
  ],
  "prepublishOnly stops before it builds": [
    node({ scripts: { prepublishOnly: `echo tests are red && false && ${BUILD}` } }),
    ["npm install -g greet"],
    /^SKIP .*prepublishOnly failed in \.: tests are red/,
  ],
  "a git source gets no build": [
    node({ scripts: { build: BUILD } }),
    ["npm install -g github:acme/greet", "greet"],
    /\nFAIL/,
  ],
  "a package in publishConfig.directory": [
    node({
      bin: { greet: "cli.sh" },
      publishConfig: { directory: "out" },
      scripts: { build: "mkdir out; cp package.json out; cp cli out/cli.sh" },
    }),
    ["npm install -g greet"],
    /^PASS 1.0/,
  ],
  "a platform's package that a release fills in": [
    node({ optionalDependencies: { "greet-linux": "1.0.0" } }, {
      "linux/package.json": JSON.stringify({ name: "greet-linux", version: "1.0.0", os: ["linux"] }),
    }),
    ["npm install -g greet"],
    /^SKIP .*greet-linux is empty/,
  ],
  "launchers that would fetch the release": [
    node({ bin: { greet: "cli" } }),
    ["npm install -g greet", "npx greet@latest", "pnpm dlx greet | cat"],
    /\nPASS 2 lines ran, 0 skipped/,
  ],
  "a scaffolder": [
    node({ name: "@acme/create-greet", bin: { "create-greet": "cli" } }),
    ["npm create @acme/greet@latest app -- --yes", "yarn create @acme/greet"],
    /^PASS .*built in its place\nPASS 2 lines ran/,
  ],
  "npx of a scoped package with no version": [
    node({ name: "@acme/greet-cli", version: undefined, bin: { greet: "cli" } }),
    ["npx @acme/greet-cli"],
    /^PASS .*built in its place\nPASS/,
  ],
};

Deno.test("--source checkout gives what a reader would get", async (t) => {
  const layouts = Object.entries(LAYOUTS);
  const repos = layouts.map(([, [files, lines]], index) =>
    makeRepo({ ...files, "README.md": readme(...lines.map((line) => [line])) }, { name: `r${index}`, origin: HOME })
  );
  const report = await checkMostlyOffline(repos, "--source", "checkout");
  for (const [index, [name, [, , expected]]] of layouts.entries()) {
    await t.step(name, () => {
      const checks = checksOf(report, `r${index}`).filter(({ kind }) => !/^(?:flag|doc)-/.test(kind));
      assert.match(checks.map(({ status, detail }) => `${status} ${detail}`).join("\n"), expected);
      assert.equal(checks[0].source, "checkout");
    });
  }
});

Deno.test("--source checkout warns of an install that stays the published one", async () => {
  const repo = makeRepo({
    "setup.py": `import setuptools\nsetuptools.setup(name="GREET".lower())\n`,
    "README.md": readme(["pip install greet"]),
  }, { name: "greet" });
  const { report } = await runKibble(["--json", "--network", "none", "--source", "checkout", repo]);
  assert.match(report.warnings.join("\n"), /README.md:4 installs the published greet, not the checkout/);
});
