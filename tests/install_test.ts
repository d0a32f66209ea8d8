import assert from "node:assert/strict";
import { checksOf, cloneRecipe, readme, scriptProject, summary } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";

const installing = (...lines) => readme(...lines.map((line) => [line])).replace("# Usage", "# Install");

Deno.test("each package manager installs a small published package", async () => {
  const repos = {
    hello: {
      "go.mod": "module golang.org/x/example/hello\n",
      "README.md": installing("go install golang.org/x/example/hello@latest", "hello"),
    },
    lexopt: { "README.md": installing("cargo install lexopt --example hello") },
    semver: { "README.md": installing("npm i -g semver", "yarn global add semver", "pnpm add -g semver") },
    pyflakes: { "README.md": installing("pip install pyflakes", "pipx install pyflakes", "uv tool install pyflakes") },
  };
  const paths = Object.entries(repos).map(([name, files]) => makeRepo(files, { name }));
  const kinds = ["go", "cargo", "npm", "yarn", "pnpm", "pip", "pipx", "uv"].map((name) => `${name}-install`);
  const { report } = await runKibble(["--json", "--network", "install", "--only", `${kinds},example`, ...paths]);
  const installs = report.checks.filter(({ kind }) => kind !== "example");
  assert.deepEqual(
    summary(installs),
    kinds.map((kind) => `${kind} PASS published`),
    JSON.stringify([report.warnings, installs], null, 1),
  );
  assert.deepEqual(installs.map(({ binaries }) => `${binaries}`), [
    ...Array(2).fill("hello"),
    ...Array(3).fill("semver"),
    ...Array(3).fill("pyflakes"),
  ]);
});

Deno.test("the own clone and the own install script are served from the working tree", async () => {
  const clone = makeRepo({ ...scriptProject("bark"), "README.md": readme(cloneRecipe("bark"), ["bark"]) }, {
    name: "bark",
  });
  const script = makeRepo({
    "install.sh": `printf '#!/bin/sh\\necho howl 1.0\\n' > /usr/local/bin/howl; chmod +x /usr/local/bin/howl\n`,
    "README.md": readme(["curl -fsSL https://raw.githubusercontent.com/acme/howl/main/install.sh | sh"], ["howl"]),
  }, { name: "howl" });
  const { report, code } = await runKibble(["--json", "--network", "none", clone, script]);
  assert.deepEqual(summary(checksOf(report, "bark")).slice(0, 2), ["git-clone PASS checkout", "example PASS checkout"]);
  assert.deepEqual(summary(checksOf(report, "howl")).slice(0, 2), [
    "script-install PASS checkout",
    "example PASS checkout",
  ]);
  assert.deepEqual([checksOf(report, "howl")[0].smoke, code], ["howl 1.0", 0]);
});

Deno.test("--brew-install runs the line, with a stand-in for brew", async () => {
  const repo = makeRepo({
    ...scriptProject("bark"),
    "stand-in/brew": `#!/bin/sh\n[ "$*" = "install acme/tap/bark" ] && make -C /work/bark install\n`,
    "README.md": readme(["brew install acme/tap/bark"], ["bark"]),
  }, { name: "bark" });
  const path = "PATH=/work/bark/stand-in:/usr/local/bin:/usr/bin:/bin";
  const { report } = await runKibble(["--json", "--network", "install", "--brew-install", "--env", path, repo], {
    env: { KIBBLE_IMAGE_BREW: Deno.env.get("KIBBLE_IMAGE_BASE") },
  });
  assert.deepEqual(summary(report.checks).slice(0, 2), ["brew PASS published", "example PASS published"]);
  assert.deepEqual([report.checks[0].smoke, report.checks[0].lookup], ["woof", undefined]);
});
