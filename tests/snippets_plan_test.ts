import assert from "node:assert/strict";
import { DEFAULT_OPTIONS } from "../lib/machine/options.ts";
import { planPaths } from "../lib/check/plan_paths.ts";
import { PYTHON_TALLY } from "./snippets_support.ts";
import { runKibble } from "./support/kibble.ts";
import { fence, planReadme } from "./support/plan.ts";
import { makeFolder } from "./support/repo.ts";

const README = [
  "# tally",
  "```sh\necho hello\n```",
  "```py\nimport tally\n```",
  "```\n>>> tally.total([1])\n1\n```",
  "<!-- kibble: skip -->\n```python\ntally.wipe()\n```",
  "```mjs\nconsole.log(1)\n```",
  "## Contributing",
  "```python\nimport tests\n```",
].join("\n\n");
const project = makeFolder({ ...PYTHON_TALLY, "README.md": README });

async function planned(languages) {
  const { plans } = await planPaths([project], { ...DEFAULT_OPTIONS, languages });
  return plans[0].documents[0].steps.flatMap((step) => step.lines).map((line) =>
    line.skip?.reason ?? line.language ?? "shell"
  );
}

Deno.test("a snippet is one line, which markers and sections can skip", async () => {
  assert.deepEqual(await planned(), ["shell", "python", "python", "directive", "javascript", "development"]);
});

Deno.test("--lang takes aliases, and skips the other lines", async () => {
  const out = "not-selected";
  assert.deepEqual(await planned(["Bash", "js"]), ["shell", out, out, out, "javascript", out]);
  assert.deepEqual(await planned(["pycon"]), [out, "python", "python", "directive", out, "development"]);
});

Deno.test("--lang names the choices when it does not know a language", async () => {
  const { errors } = await planPaths([project], { ...DEFAULT_OPTIONS, languages: ["cobol"] });
  assert.match(errors[0].detail, /"cobol"; choose from shell, .*python/);
});

Deno.test("a document with nothing selected needs no engine", async () => {
  const { code, report } = await runKibble(["--json", "--lang", "rust", project]);
  assert.deepEqual([code, report.run.runtime], [3, "none"]);
});

Deno.test("an unlabelled block that starts with #include is C or C++, and holds no commands", async () => {
  const program = (call) => `Run:${fence(`#include <tally.h>\nint main() {\n  ${call}();\n}`, "")}`;
  const { documents: [{ steps }] } = await planReadme(program("total") + program("tally::total"));
  assert.deepEqual(steps.flatMap(({ lines }) => lines.map(({ language }) => language)), ["c", "cpp"]);
});

Deno.test("a project called tool.js is no file to save a snippet in", async () => {
  const readme = `An example of tool.js:${fence("require('tool')();", "js")}`;
  const { documents: [{ steps: [step] }] } = await planReadme(readme, { manifests: [{ name: "tool.js" }] });
  assert.deepEqual([step.files, step.lines.length], [[], 1]);
});
