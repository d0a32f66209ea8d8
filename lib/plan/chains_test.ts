import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../tests/support/plan.ts";
import { makeRepo } from "../../tests/support/repo.ts";
import { planPaths } from "../check/plan_paths.ts";
import { DEFAULT_OPTIONS } from "../machine/options.ts";

Deno.test("a tutorial's last page builds the reader's project, and not the repository", async () => {
  const writes = (code) => `Save this as \`blog/app.py\`:${fence(code, "python")}${fence("python blog/app.py")}`;
  const root = makeRepo({
    "pyproject.toml": '[project]\nname = "tool"\n',
    "README.md": "# tool\n",
    "docs/tutorial/1.md": writes("print(1)"),
    "docs/tutorial/2.md": writes("print(2)"),
    "docs/tutorial/3.md": `# Install\n${fence("pip install -e .")}`,
  });
  const { plans: [{ documents }] } = await planPaths([root], DEFAULT_OPTIONS);
  deepEqual(documents.flatMap(({ installs }) => installs.map(({ skip }) => skip?.reason)), ["reader-input"]);
});

Deno.test("a page that shows its Compose file stays in the repository if it builds the repository's image", async () => {
  for (const [source, startsEmpty] of [["build: .", undefined], ["image: redis", true]]) {
    const compose = `services:\n  web:\n    ${source}`;
    const readme = `Save this as \`compose.yaml\`:${fence(compose, "yaml")}${fence("docker compose up")}`;
    const { documents } = await planReadme(readme, { files: { "compose.yaml": compose, "Dockerfile": "FROM a" } });
    deepEqual(documents[0].startsEmpty, startsEmpty);
  }
});
