import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fc from "fast-check";
import { leavesShellAlone, surelyParses } from "./plain_line.ts";

Deno.test("usual lines need no syntax check", () => {
  for (const line of ["tally sum a.txt", `echo '{"a": (1' "$HOME is" | tally - > out.txt && cat out.txt`]) {
    assert.ok(surelyParses(line), line);
  }
});

Deno.test("property: bash agrees with every line that surely parses", async () => {
  const pieces = [..."'\"\\$`(){}[!#;&|<>\n=", ..."a,a, , , | , && , > ,$a,if,done,in,'b'".split(",")];
  const lines = fc.array(fc.constantFrom(...pieces), { minLength: 2, maxLength: 6 }).map((parts) => parts.join(""));
  const sure = [...new Set(await fc.sample(lines, { seed: 6, numRuns: 20_000 }))].filter(surelyParses);
  assert.ok(sure.length > 100, `only ${sure.length} lines`);
  const script = `while IFS= read -r -d '' line; do eval "f() { :; $line"$'\\n}' || echo "$line"; done`;
  const { stdout, stderr } = spawnSync("bash", ["-c", script], { input: `${sure.join("\0")}\0`, encoding: "utf8" });
  assert.deepEqual([stdout, stderr], ["", ""]);
});

Deno.test("only a line that starts other programs leaves the shell alone", () => {
  const state = { cwd: "/", variables: "", definitions: "nvm () \n{ \n    :\n}\nalias up='cd ..'\n" };
  const builtins = spawnSync("bash", ["-c", "compgen -b"], { encoding: "utf8" }).stdout.trim().split("\n");
  const lines = [...builtins, "a 'b' | ./c > d", "nvm use", "up", "a && cd b", "A=1", "$A", "'cd' a", "c'd' a", "c* a"];
  assert.deepEqual(lines.filter((line) => leavesShellAlone(line, state)), ["echo", "a 'b' | ./c > d"]);
  for (const variables of ['declare -- PROMPT_COMMAND="hook"\n', 'declare -r BASHOPTS="autocd:cmdhist"\n']) {
    assert.ok(!leavesShellAlone("a", { ...state, variables }), variables);
  }
});
