import { deepEqual, equal } from "node:assert/strict";
import { asReadme, fence, planReadme } from "../../../tests/support/plan.ts";

const GO = {
  manifests: [{ toolchain: "go", name: "github.com/acme/tool/v2" }],
  files: { "cmd/tool/main.go": "package main", "lib.go": "package tool" },
};
const installsOf = async (text, around) => (await planReadme(asReadme(text), around)).documents[0].installs;
const recipeOf = async (text, around) =>
  (await installsOf(text, around)).map(({ lines }) => lines.map((line) => line.run));
const CLONE = "git clone git@github.com:acme/tool.git";

Deno.test("each package install has its kind and toolchain", async () => {
  for (
    const [line, kind, toolchain, around] of [
      ["go install github.com/acme/tool/v2/cmd/tool@latest", "go-install", "go", GO],
      ["go get github.com/acme/tool/v2/cmd/tool", "go-install", "go", GO],
      ["go get github.com/acme/tool/v2", "library-install", "go", GO],
      ["cargo +stable install --locked --version 1.2 tool", "cargo-install", "rust"],
      ["cargo install --git https://github.com/acme/tool", "cargo-install", "rust"],
      ["cargo add tool", "library-install", "rust"],
      ["sudo npm i tool@latest -g", "npm-install", "node"],
      ["npm install --save-dev tool", "library-install", "node"],
      ["yarn global add tool", "yarn-install", "node"],
      ["pnpm add -g tool", "pnpm-install", "node"],
      ["python3 -m pip install -U 'Tool[all]>=1'", "pip-install", "python"],
      ["pip install git+https://github.com/acme/tool@main", "pip-install", "python"],
      ["pip install tool", "library-install", "python", { manifests: [{ toolchain: "python", binaries: [] }] }],
      ["pipx install tool", "pipx-install", "python"],
      ["uv tool install tool", "uv-install", "python"],
      ["brew install acme/tap/tool", "brew", "brew"],
      ["curl -fsSL https://tool.dev/install.sh | sh", "script-install", "base"],
      ['sh -c "$(curl -fsSL https://tool.dev/install.sh)"', "script-install", "base"],
    ]
  ) {
    deepEqual(
      (await installsOf(line, around)).map((install) => [line, install.kind, install.toolchain, install.skip]),
      [[line, kind, toolchain, undefined]],
    );
  }
});

Deno.test("other projects' installs are not the project's", async () => {
  for (
    const line of [
      "npm install -g other",
      "brew install go",
      "curl https://sh.rustup.rs | sh",
      "git clone https://github.com/else/other",
    ]
  ) {
    deepEqual(await installsOf(line), []);
  }
});

Deno.test("an install in the prose counts, unless the prose warns against it", async () => {
  deepEqual((await planReadme("Intro.\n\nRun `npm i -g tool`.")).documents[0].installs.map((install) => install.line), [
    3,
  ]);
  deepEqual((await planReadme("Do not run `npm i -g tool`.")).documents[0].installs, []);
});

Deno.test("a recipe runs to its last build line, across blocks, without the tests", async () => {
  deepEqual(
    await recipeOf(
      fence(`${CLONE}\ncd tool`) + "Then:" + fence("make\nmake test") + "And:" + fence("sudo make install\ntool run"),
    ),
    [
      [CLONE, "cd tool", "make", "sudo make install"],
    ],
  );
  deepEqual(await recipeOf(fence(`${CLONE}\ncd tool\nmake`) + "Or, if you prefer:" + fence("make install")), [[
    CLONE,
    "cd tool",
    "make",
  ]]);
  deepEqual(await recipeOf(`${CLONE}\ncd tool && make\n./tool demo\nmake all`), [[CLONE, "cd tool && make"]]);
});

Deno.test("a clone into the current folder follows the lines that make that folder", async () => {
  const readme = (clone) => fence("mkdir blog\ncd blog") + "Clone it:" + fence(clone);
  deepEqual(await recipeOf(readme(`${CLONE} .`)), [["mkdir blog", "cd blog", `${CLONE} .`]]);
  deepEqual(await recipeOf(readme(CLONE)), [[CLONE]]);
});

Deno.test("manifests settle a bare make, unless the project is in C", async () => {
  equal((await installsOf(`${CLONE}\ncd tool\nmake`, GO))[0].toolchain, "go");
  equal((await installsOf(`${CLONE}\ncd tool\nmake`, { files: { "main.c": "" } }))[0].toolchain, "base");
});

Deno.test("a clone of the same name at another address is not served from the tree", async () => {
  deepEqual((await installsOf("git clone https://github.com/acne/tool")).map((install) => install.own), [false]);
});

Deno.test("a local build with no clone is a checkout-build", async () => {
  deepEqual((await installsOf("## Building" + fence("./configure\nmake"))).map((install) => install.kind), [
    "checkout-build",
  ]);
  deepEqual(await installsOf("# tool\n## Contributing" + fence(`${CLONE}\ncd tool\nnpm install`)), []);
});

Deno.test("prerequisites come along", async () => {
  deepEqual(await recipeOf("python3 -m venv env\n. env/bin/activate\npip install tool"), [[
    "python3 -m venv env",
    ". env/bin/activate",
    "pip install tool",
  ]]);
  deepEqual(
    (await installsOf(fence("sudo apt-get install -y git libfoo-dev") + fence(`${CLONE}\ncd tool\nmake`)))[0].packages,
    ["libfoo-dev"],
  );
});

Deno.test("an install with a hole in it is skipped whole", async () => {
  equal((await installsOf(`${CLONE}\ncd tool\n./configure --prefix=/path/to/it\nmake`))[0].skip.reason, "placeholder");
});
