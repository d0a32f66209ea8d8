import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MANIFEST_FILES, readManifests } from "./manifests.ts";

function read(files: Record<string, string>, named: string[] = []) {
  return readManifests({ files: new Set(Object.keys(files).sort()), read: (path) => files[path] }, [], named);
}

const URL = "https://github.com/acme/tally";
const MAIN = "package main";

/** Each describes the same package in another way. */
const spellings: Record<string, Record<string, string>> = {
  "Cargo.toml": {
    "Cargo.toml": `[package]\nname = "tally"\nversion = "1.0"\nrust-version = "3"\nrepository = "${URL}"
      [[bin]]\nname = "tl"\npath = "./src/main.rs"`,
    "src/main.rs": "",
  },
  "package.json": {
    "package.json": JSON.stringify(
      { name: "tally", version: "1.0", engines: { node: "3" }, bin: { tl: "x" }, repository: "acme/tally" },
    ),
  },
  "pyproject.toml": {
    "pyproject.toml": `[project]\nname = "tally"\nversion = "1.0"\nrequires-python = "3"\nscripts.tl = "a:b"
      [project.urls]\nSource = "${URL}"\nFunding = "https://github.com/sponsors/acme"`,
  },
  "poetry": {
    "pyproject.toml": `[tool.poetry]\nname = "tally"\nversion = "1.0"\nrepository = "${URL}"
      dependencies.python = "3"\nscripts.tl = "a:b"`,
  },
  "setup.cfg": {
    "pyproject.toml": "[build-system]",
    "setup.py": "from setuptools import setup\nsetup()",
    "setup.cfg": `[metadata]\nname = tally\nversion: 1.0\nproject_urls =\n  Source = ${URL}
[options]\npython_requires = 3\n[options.entry_points]\nconsole_scripts =\n\ttl = a:b\nplugins =\n\tno = a:b`,
  },
  "setup.py": {
    "setup.py": `NAME = "tally"\n# setup(name="old")\nsetup(\n ext_modules=[Extension(name="ext")], # it's C
      name=NAME, version='1.0', python_requires="3", url="${URL}",
      entry_points={"pytest11": ["no = a:b"], "console_scripts": ["tl=a.b:c [extra]"]})`,
  },
  "setup.py with INI entry points": {
    "setup.py": `settings = dict(name="tally", version="1.0", python_requires="3", project_urls={"Source": "${URL}"},
      entry_points="""\n[console_scripts]\ntl = a:b\n[plugins]\nno = a:b\n""")\nsetup(**settings)`,
  },
};

for (const [title, files] of Object.entries(spellings)) {
  Deno.test(`manifests: ${title}`, async () => {
    for (const lineEnd of ["\n", "\r\n"]) {
      const texts = Object.entries(files).map(([path, text]) => [path, text.replaceAll("\n", lineEnd)]);
      const { manifests, urls } = await read(Object.fromEntries(texts));
      const facts = manifests.map(({ name, version, requires, binaries }) => [name, version, requires, binaries]);
      assert.deepEqual([facts, urls], [[["tally", "1.0", "3", ["tl"]]], ["github.com/acme/tally"]]);
    }
  });
}

Deno.test("manifests: Go binaries are the folders of package main that ship", async () => {
  const { manifests, urls } = await read({
    "go.mod": 'module "example.com/tally/v2" // ours\r\n\r\ngo 1.22\r\n',
    "main.go": "/* package doc */\n// package other\npackage main",
    "cmd/demo/main.go": MAIN,
    "lib/a_gen.go": `//go:build ignore\n\n${MAIN}`,
    "lib/lib.go": "package lib",
    "examples/basic/main.go": MAIN,
    "_tools/main.go": MAIN,
    "tools/go.mod": "module example.com/helper",
    "tools/main.go": MAIN,
  });
  assert.deepEqual(manifests.map(({ binaries }) => binaries), [["tally", "demo"], ["helper"]]);
  assert.deepEqual([manifests[0].name, manifests[0].requires, urls], ["example.com/tally/v2", "1.22", [
    "example.com/tally",
  ]]);
});

Deno.test("manifests: a Cargo member inherits from its workspace, and has binaries by layout", async () => {
  const { manifests: [root, member], urls } = await read({
    "Cargo.toml": `[workspace.package]\nversion = "2.0.0"\nrepository = "${URL}"`,
    "crates/cli/Cargo.toml": '[package]\nname = "tally"\nversion.workspace = true',
    "crates/cli/src/main.rs": "",
    "crates/cli/src/bin/one.rs": "",
    "crates/cli/src/bin/two/main.rs": "",
    "crates/cli/src/bin/shared/mod.rs": "",
  });
  assert.deepEqual([root.name, urls], [undefined, ["github.com/acme/tally"]]);
  assert.deepEqual([member.folder, member.version, member.binaries], ["crates/cli", "2.0.0", ["tally", "one", "two"]]);
});

Deno.test("manifests: a scoped npm package's lone bin takes its name", async () => {
  const [manifest] =
    (await read({ "package.json": '{"name": "@acme/tally", "bin": "x.js", "scripts": {"build": ""}}' })).manifests;
  assert.deepEqual([manifest.binaries, manifest.scripts], [["tally"], ["build"]]);
});

Deno.test("manifests: not test data, vendored code or tool settings, unless named", async () => {
  const folders = ["a/b", "z", "tests/app", "x/testdata/m", "src/__fixtures__", "vendor/x", "third_party/y"];
  const files = {
    ...Object.fromEntries(folders.map((folder) => [`${folder}/package.json`, "{}"])),
    "pyproject.toml": "[tool.ruff]",
    "setup.cfg": "[flake8]\nignore = E1",
    "pkg/setup.py": "def setup(app): pass",
  };
  assert.deepEqual((await read(files)).manifests.map(({ folder }) => folder), ["z", "a/b"]);
  assert.deepEqual((await read(files, ["tests/app"])).manifests.map(({ folder }) => folder), ["z", "a/b", "tests/app"]);
});

Deno.test("manifests: a malformed or empty one still tells its toolchain", async () => {
  for (const text of ["", "null", "[", '{"name": 1, "bin": 2}', "package = 1\nbin = 2"]) {
    const { manifests } = await read(Object.fromEntries(MANIFEST_FILES.map((file) => [file, text])));
    assert.deepEqual(manifests.map(({ toolchain, name }) => name ?? toolchain), [
      "rust",
      "go",
      "node",
      "python",
      "jvm",
      "php",
      "dotnet",
    ]);
  }
});

Deno.test("manifests: damage never throws, and gives only text", async () => {
  const texts = Object.values(spellings).flatMap((files) => Object.entries(files));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...texts),
      fc.nat(200),
      fc.nat(20),
      fc.string(),
      async ([path, text], at, cut, added) => {
        const { manifests } = await read({ [path]: text.slice(0, at) + added + text.slice(at + cut) });
        for (const { name, binaries } of manifests) {
          assert.ok([name ?? "none", ...binaries].every((value) => typeof value === "string" && value !== ""));
        }
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
