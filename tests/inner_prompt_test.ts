import { deepEqual } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const CALC = `#!/bin/bash
[ "$1" != shell ] || SECRET=7 PS1='(calc) $ ' exec bash --norc
while read -rp 'calc> ' sum; do [[ $sum == *[0-9] ]] && echo $((sum)) || echo "error: what is $sum?"; done
`;

Deno.test("lines at the prompt of a REPL or a subshell are typed into it, and its replies compared", async () => {
  const transcripts = {
    "$ ./calc\nCalc 1.0\ncalc> 1 + 2\n3\ncalc> 2 * 4\n8": "PASS",
    "$ ./calc\ncalc> 1 + 2\n3\ncalc> 2 * 4\n9": "DRIFT stale-output",
    "$ ./calc shell\n(calc) $ echo $SECRET\n7\n(calc) $ exit": "PASS",
    "$ python3\n>>> for n in [6]:\n...     print(n * 7)\n...\n42": "PASS",
    "$ ./calc\ncalc> pi": "SUSPECT error-output",
  };
  const readme = Object.keys(transcripts).map((text, at) => `## ${at}\n${fence(text, "console")}`).join("");
  const repo = makeRepo({ "README.md": readme, "calc": CALC }, { name: "calc" });
  const { report } = await runKibble(["--json", "--network", "none", "--only", "example", repo]);
  deepEqual(verdictsIn(report), Object.values(transcripts));
  const [{ steps, findings }] = report.checks;
  deepEqual(steps.flatMap(({ lines }) => lines).filter(({ compared }) => compared === false), []);
  deepEqual(readme.split("\n")[findings[0].line - 1], "9");
});
