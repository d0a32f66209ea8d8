import assert from "node:assert/strict";
import { checksOf, cloneRecipe, readme, summary, WORKSPACES } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";
import { checkMostlyOffline } from "./checkout_run.ts";

const offline = async (repos, ...flags) =>
  (await runKibble(["--json", "--network", "none", ...flags, ...repos])).report;
const ONLINE = ["--json", "--network", "install", "--source", "checkout", "--only", "example"];
const placesOf = (checks) => checks.flatMap((check) => check.findings).map((f) => `${f.doc}:${f.line} ${f.reason}`);

/** Each workspace with a file that its package leaves out. */
const INCOMPLETE = {
  cargo: (files) => ({
    "words/Cargo.toml": `${files["words/Cargo.toml"]}exclude = ["flag.txt"]\n`,
    "words/src/lib.rs": `pub const FLAG: &str = include_str!("../flag.txt");\n`,
    "words/flag.txt": "--new",
  }),
  npm: (files) => ({ "words/package.json": files["words/package.json"].replace("{", `{"files": [], "main": "x",`) }),
  pip: () => ({ "setup.py": `open("notes.txt")\nimport setuptools\nsetuptools.setup()\n`, "notes.txt": "" }),
};

/** Workspaces that kibble cannot package, and what it says of each. */
const UNPACKABLE = {
  catalog: ["npm", /cannot resolve ms@catalog:/, (files) => ({
    "cli/package.json": files["cli/package.json"].replace(`"^1.1.0"`, `"^1.1.0", "ms": "catalog:"`).replace(
      "build",
      "x",
    ),
  })],
  compiler: ["npm", /npm run build failed in .\/cli: .*no-such-compiler: not found/, (files) => ({
    "cli/package.json": files["cli/package.json"].replace("mkdir dist", "no-such-compiler"),
  })],
  sibling: ["pip", /sibling greet-words could not be built: OSError: no luck/, () => ({
    "words/setup.py": `raise OSError("no luck")\n`,
  })],
  untagged: ["pip", /needs greet-words>=1.*builds as 0\.0\.0/, (files) => ({
    "pyproject.toml": files["pyproject.toml"].replace(`"greet-words"`, `"greet-words>=1"`),
    "words/pyproject.toml": `[project]\nname = "greet-words"\ndynamic = ["version"]\n`,
  })],
};

Deno.test("a workspace that cannot be packaged is skipped, with the cause", async () => {
  const repos = Object.entries(UNPACKABLE).map(([name, [ecosystem, , more]]) => {
    const { install, files } = WORKSPACES[ecosystem];
    return makeRepo({ ...files("--new"), ...more(files("--new")), "README.md": readme([install]) }, { name });
  });
  const report = await checkMostlyOffline(repos, "--source", "checkout");
  for (const [name, [, cause]] of Object.entries(UNPACKABLE)) {
    const [{ status, detail }] = checksOf(report, name);
    assert.match(detail, cause);
    assert.equal(status, "SKIP");
  }
});

Deno.test("--source checkout builds each ecosystem's workspace as it would be published", async (t) => {
  const renamed = Object.entries(WORKSPACES).map(([name, { install, files }]) =>
    makeRepo({
      ...files("--new"),
      "README.md": readme([install], ["greet --old"]),
      "docs/updated.md": readme(["greet --new"]),
    }, { name })
  );
  const incomplete = Object.entries(INCOMPLETE).map(([name, more]) => {
    const { install, files } = WORKSPACES[name];
    return makeRepo({ ...files("--new"), ...more(files("--new")), "README.md": readme([install]) }, {
      name: `${name}-incomplete`,
    });
  });
  const library = makeRepo({
    "package.json": JSON.stringify({ name: "leash", version: "1.0.0" }),
    "index.js": "exports.metres = 2;\n",
    "README.md": readme(["npm install --save-exact leash"], [`node -p 'require("leash").metres'`]),
  }, { name: "leash" });
  const unpackable = makeRepo({
    "package.json": JSON.stringify({ name: "knot", version: "1.0.0", scripts: { prepack: "exit 7" } }),
    "README.md": readme(["npm install knot"]),
  }, { name: "knot" });
  const report = await checkMostlyOffline([...renamed, ...incomplete, library, unpackable], "--source", "checkout");

  for (const name of Object.keys(WORKSPACES)) {
    await t.step(`${name}: a flag renamed in the code only fails, and renamed in both passes`, () => {
      const checks = checksOf(report, name);
      assert.deepEqual(
        summary(checks).slice(0, 3),
        [`${name}-install PASS checkout`, "example FAIL checkout", "example PASS checkout"],
      );
      assert.deepEqual(placesOf(checks), ["README.md:8 unknown-flag"]);
      assert.equal(checks[0].steps[0].lines[0].cmd, WORKSPACES[name].install);
    });
  }
  for (const name of Object.keys(INCOMPLETE)) {
    await t.step(`${name}: a file missing from the package is caught`, () => {
      assert.deepEqual(summary(checksOf(report, `${name}-incomplete`)), [`${name}-install FAIL checkout`]);
    });
  }
  await t.step("a library", () => {
    assert.deepEqual(summary(checksOf(report, "leash")), ["library-install PASS checkout", "example PASS checkout"]);
  });
  await t.step("a tree that cannot be packaged is no documented line's fault", () => {
    const [check] = checksOf(report, "knot");
    assert.equal(check.status, "SKIP");
    assert.match(check.detail, /could not be packaged/);
  });
});

/** Installs the npm workspace, with some files changed, and expects its renamed flag to be caught. */
async function expectRenameCaught(kind, install, changesTo) {
  const files = WORKSPACES.npm.files("--new");
  const repo = makeRepo({
    ...files,
    ...changesTo(files["cli/package.json"]),
    "README.md": readme([install], ["greet --new"], ["greet --old"]),
  }, { name: "kennel" });
  const { report } = await runKibble([...ONLINE, repo]);
  assert.deepEqual(summary(report.checks), [`${kind} PASS checkout`, "example FAIL checkout"]);
  assert.deepEqual(placesOf(report.checks), ["README.md:12 unknown-flag"]);
}

const managedBy = (packageManager) => JSON.stringify({ private: true, workspaces: ["cli", "words"], packageManager });

Deno.test("a modern Yarn workspace is packed by Yarn, and Yarn 1 installs it", () =>
  expectRenameCaught("yarn-install", "yarn global add @acme/greet", (cli) => ({
    "package.json": managedBy("yarn@4.10.3"),
    "cli/package.json": cli.replace(`"^1.1.0"`, `"workspace:^", "ms": "catalog:"`),
    ".yarnrc.yml": "catalog:\n  ms: 2.1.3\n",
  })));

Deno.test("a Bun workspace is built and packed by Bun", () =>
  expectRenameCaught("npm-install", WORKSPACES.npm.install, (cli) => ({
    "package.json": managedBy("bun@1.3.0"),
    "cli/package.json": cli.replace(`"^1.1.0"`, `"workspace:*"`).replace("mkdir", "bun -v && mkdir"),
  })));

Deno.test("PDM, which reads no constraints, gets a sibling that is not released", async () => {
  const files = WORKSPACES.pip.files("--new");
  const repo = makeRepo({ ...files, "README.md": readme([`pdm add "greet[loud]"`]) });
  const { report } = await runKibble([...ONLINE.with(-1, "library-install"), repo]);
  assert.deepEqual(summary(report.checks), ["library-install PASS checkout"]);
});

Deno.test("with no usable install, the examples run on a build of the checkout", async (t) => {
  const program = {
    "bark.c": `#include <string.h>\nint main(int n, char **v) { return n > 1 && !strcmp(v[1], "--gone"); }\n`,
    Makefile: "bark: bark.c\n",
  };
  const examples = ["bark --loud", "bark --gone"];
  const repos = {
    undocumented: { ...program, "README.md": readme(examples) },
    skipped: { ...WORKSPACES.npm.files("--new"), "README.md": readme([WORKSPACES.npm.install], ["greet --new"]) },
    failed: { ...program, "README.md": readme(cloneRecipe("bark"), ["bark --loud"]) },
    broken: { ...program, "bark.c": "not C", "README.md": readme(examples) },
    needless: { ...program, "README.md": readme(["echo hello"]) },
  };
  const report = await offline(
    Object.entries(repos).map(([name, files]) => makeRepo(files, { name, origin: "https://github.com/acme/bark.git" })),
  );
  const expected = {
    undocumented: ["checkout-build PASS checkout", "example FAIL checkout"],
    skipped: ["npm-install SKIP", "checkout-build PASS checkout", "example PASS checkout"],
    failed: ["git-clone FAIL checkout", "checkout-build PASS checkout", "example PASS checkout"],
    broken: ["checkout-build SKIP checkout", "example SKIP"],
    needless: ["example PASS"],
  };
  for (const [name, checks] of Object.entries(expected)) {
    await t.step(name, () => {
      assert.deepEqual(summary(checksOf(report, name)).filter((text) => !/^(?:flag|doc)-/.test(text)), checks);
    });
  }
  assert.deepEqual(placesOf(checksOf(report, "broken")), []);
});

Deno.test("what fails on the release and works on the checkout is said to be unreleased", async () => {
  // The registry's semver takes neither word for a version.
  const repo = makeRepo({
    "package.json": JSON.stringify({ name: "semver", version: "99.0.0", bin: "cli.sh" }),
    "cli.sh": `#!/bin/sh\n[ "$1" != broken ]\n`,
    "README.md": readme(["npm install -g semver"], ["semver novel"], ["semver broken 2>&1"]),
  }, { name: "semver" });
  const { report } = await runKibble(["--json", "--network", "install", "--only", "example", repo]);
  assert.deepEqual(summary(report.checks), ["npm-install PASS published", "example FAIL published"]);
  const unreleased = report.checks[1].findings.map(({ line, detail }) => [line, detail.includes("not released yet")]);
  assert.deepEqual(unreleased, [[8, true], [12, false]]);
});
