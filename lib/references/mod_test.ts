import { deepEqual, match } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { detailsIn } from "../../tests/support/references.ts";
import { checkReferences } from "./mod.ts";

const files = {
  "Makefile": "check:\n\ttrue\n",
  "scripts/lint.py": "",
  "runtests.sh": "",
  "tox.ini": "[testenv:{style,docs}-fast]\n",
  "index.js": "export function total(settings) { return settings.maxWidth; }",
};

async function repairsIn(readme) {
  const plan = await planReadme(readme, { files, manifests: [{ scripts: ["lint"] }] });
  return (await checkReferences(plan, [])).flatMap(({ findings }) => findings.map(({ fix }) => fix?.replace));
}

const contributing = (line) => `# tool\n## Contributing\n${fence(line)}`;
const settings = (text) => `Write \`tool.json\`:${fence(text, "json")}`;

Deno.test("what is not run is still held against the repository", async () => {
  for (
    const [readme, repair] of [
      [contributing("mkae check"), "make"],
      [contributing("poetry install\npoeyry run pytest"), "poetry"],
      [contributing("make chek"), "check"],
      [contributing("npm run lnt"), "lint"],
      [contributing("scripts/lint.sh"), "scripts/lint.py"],
      [contributing("./run_tests.sh"), "runtests.sh"],
      [contributing("pnpm lnt"), "lint"],
      ["# tool\n## Contributing\nThen run `make chek`.", "check"],
      ["# tool\n## Contributing\nThen run `tox -e styl`.", "style"],
      [fence("app.maxWidth = app.maxWidh + 1;", "js"), "maxWidth"],
      [fence("import { totl } from 'tool';", "js"), "total"],
      [fence("import 'tool';\non((visitor) => visitorName);", "js"), "visitor"],
      [settings('{\n  "maxWidth": 1,\n}'), '"maxWidth": 1'],
      [settings('{\n  "maxWidths": 1\n}'), "maxWidth"],
    ]
  ) deepEqual([readme, await repairsIn(readme)], [readme, [repair]]);
});

Deno.test("near misses are left alone", async () => {
  for (
    const readme of [
      contributing("make check\nnpm run lint"),
      contributing("cd docs\nmake html"),
      fence("npm run test"),
      contributing("pnpm view\nyarn link\nnpm run dev --if-present\ntox -e envname"),
      "# tool\n## Contributing\nIn your own app, run `npm run dev`.",
      fence("app.maxWidth = app.mayWidth;", "js"),
      contributing("pnpm install\npnpm tsc\nyarn lint\ntox -e py312,style-fast"),
      "In your project, run `make chek` or `npm run build`.",
      fence("app.maxWidth = other.maxWidths + other.minWidth;", "js"),
      fence("import { totl } from 'other';", "js"),
      "This no longer works:" + fence("import { totl } from 'tool';", "js"),
      settings('{\n  "maxWidth": 1,\n  ...\n}'),
      "Write `other.json`:" + fence('{\n  "maxWidths": 1,\n}', "json"),
    ]
  ) deepEqual([readme, await repairsIn(readme)], [readme, []]);
});

Deno.test("the project's TOML and YAML must parse, unless they are sketches", async () => {
  const yaml = (text) => `Write \`tool.yml\`:${fence(text, "yaml")}`;
  match((await detailsIn(fence("[tool.tool]\nmode = fast", "toml")))[0], /^4 this is not TOML/);
  match((await detailsIn(yaml("a:\n  b: 1\n c: 2")))[0], /^5 this is not YAML/);
  for (
    const readme of [
      fence("[tool.tool]\nmode = <mode>", "toml"),
      fence("[tool.tool]\nmode = 1\n# or\nmode = 2", "toml"),
      fence("mode = fast", "toml"),
      fence("[tool.tool]\nmode = 1", "yaml"),
      yaml("a: 1\na: 2"),
      yaml("a: 1\n---\na: {{ x }}"),
      yaml("a: 1\n---\na: 2"),
    ]
  ) deepEqual([readme, await detailsIn(readme)], [readme, []]);
});

Deno.test("settings are held against the repository's schema", async () => {
  const properties = { width: { type: "number" }, mode: { enum: ["fast"] }, name: { anyOf: [{ type: "string" }] } };
  const files = { "tool.schema.json": JSON.stringify({ properties, required: ["mode"], additionalProperties: false }) };
  const toml = (text) => detailsIn(fence(`[tool.tool]\n${text}`, "toml"), { files });
  match((await toml('width = "wide"'))[0], /^4 tool.schema.json refuses this width/);
  match((await toml('width = 1\nmode = "slow"'))[0], /^5 tool.schema.json refuses this mode/);
  deepEqual(await toml('width = 1\nmode = "fast"\ndepth = 2'), ["6 tool.schema.json allows no key depth"]);
  for (const text of ["width = 1", 'mode = "<mode>"', "depth = 2", "name = 1"]) deepEqual(await toml(text), []);
});

Deno.test("extras and a prerequisite's version are held against the manifest", async () => {
  const around = {
    manifests: [{ path: "pyproject.toml", toolchain: "python", requires: ">=3.10" }],
    files: { "pyproject.toml": "[project.optional-dependencies]\nfast_yaml = []" },
  };
  const says = (text) => detailsIn(`# tool\n## Install\n${text}`, around);
  deepEqual(await says(fence("pip install 'tool[yml]'")), ["5 the project has no extra yml"]);
  deepEqual(await says("Tool requires Python 3.8+."), [
    "3 it says that version 3.8 will do, but pyproject.toml asks for >=3.10",
  ]);
  for (
    const text of [
      fence("pip install 'tool[fast-yaml]' 'other[yml]'"),
      "Requires Python 3.10 or later.",
      "Requires Python 3+.",
      "Tool 1.x requires Python 3.6+.",
      "Dataclass support needs Python 3.7+.",
    ]
  ) deepEqual([text, await says(text)], [text, []]);
});

Deno.test("an installer in the prose must have its verb", async () => {
  const around = { manifests: [{ name: "tallier" }] };
  deepEqual(await detailsIn("Get it with `npm tallier`, and see `npm view tallier`.", around), [
    "1 npm has no command tallier; perhaps install tallier",
  ]);
});

Deno.test("a README beside the root's manifest speaks from the root", async () => {
  const around = { files: { ...files, "package.json": "{}" }, manifests: [{ scripts: ["lint"] }] };
  deepEqual((await planReadme("# tool", around)).documents[0].folder, "");
  deepEqual((await detailsIn(contributing("npm run lnt"), around)).length, 1);
  deepEqual(await detailsIn("In a project that uses it, run `make chek`.", around), []);
});
