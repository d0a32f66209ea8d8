import { deepEqual } from "node:assert/strict";
import { planReadme } from "../../tests/support/plan.ts";
import { commonProgramsOf } from "./common_programs.ts";

Deno.test("a common program is provided where the README says that the project needs it", async () => {
  const provided = async (text) => commonProgramsOf(await planReadme(`# tool\n## Installation\n${text}`));
  deepEqual(await provided("It depends on `jq`."), ["jq"]);
  deepEqual(await provided("It is like `jq`."), []);
  deepEqual(await provided("It needs a file or a tree."), []);
});
