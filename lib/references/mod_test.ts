import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { checkReferences } from "./mod.ts";

const files = {
  "Makefile": "check:\n\ttrue\n",
  "scripts/lint.py": "",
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
      [contributing("make chek"), "check"],
      [contributing("npm run lnt"), "lint"],
      [contributing("scripts/lint.sh"), "scripts/lint.py"],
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
      fence("import { totl } from 'other';", "js"),
      "This no longer works:" + fence("import { totl } from 'tool';", "js"),
      settings('{\n  "maxWidth": 1,\n  ...\n}'),
      "Write `other.json`:" + fence('{\n  "maxWidths": 1,\n}', "json"),
    ]
  ) deepEqual([readme, await repairsIn(readme)], [readme, []]);
});
