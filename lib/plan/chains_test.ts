import { deepEqual } from "node:assert/strict";
import { fence } from "../../tests/support/plan.ts";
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
