import { deepEqual } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

Deno.test("a new terminal lacks the first one's variables, which the first one keeps", async () => {
  const readme = fence("export SHELF=top BOX=red") +
    "Open a second terminal, and run:" + fence("./show\nexport BOX=blue") +
    "Back in the first one:" + fence("./show");
  const repo = makeRepo({ "README.md": readme, "show": '#!/bin/sh\necho "${SHELF:?}"\n' });
  const { report } = await runKibble(["--json", "--runtime", "host", repo]);
  deepEqual(verdictsIn(report), ["PASS", "GAP missing-setting", "PASS", "PASS"]);
});
