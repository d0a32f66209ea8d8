import assert from "node:assert/strict";
import { runKibble, runProgram } from "./support/kibble.ts";
import { makeFolder } from "./support/repo.ts";

/** Each prints what the shell offers for $1, a line to a match. */
const DRIVERS = {
  bash:
    `source ./script; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _kibble; printf '%s\\n' "\${COMPREPLY[@]}"`,
  fish: `source ./script; complete --do-complete $argv[2] | cut -f1`,
  // zsh completes only on a terminal.
  zsh: `zmodload zsh/zpty; zpty z zsh -f
    zpty -w z 'autoload compinit; compinit -uD; source ./script; kibble() { print -r -- $@[-1] >last; exit }'
    zpty -w z "$1"$'\\t'; zpty -r z >/dev/null; cat last`,
};
const EXPECTED = {
  "kibble doct": "doctor",
  "kibble --stop": "--stop-on-first-fail",
  "kibble scan --runtime bub": "bubblewrap",
  "kibble merge --write-b": "--write-baseline",
  "kibble completion zs": "zsh",
  "kibble scan REA": "README.md",
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  Deno.test(`completion: ${shell} completes commands, flags, values and paths`, async () => {
    const cwd = makeFolder({ "script": (await runKibble(["completion", shell])).stdout, "README.md": "" });
    for (const [typed, expected] of Object.entries(EXPECTED)) {
      const { stdout, stderr } = await runProgram(["timeout", "60", shell, "-c", driver, shell, typed], { cwd });
      assert.equal(stdout.trim(), expected, `${typed}: ${stdout}${stderr}`);
    }
  });
}
