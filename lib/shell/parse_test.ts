import { deepEqual, equal, match } from "node:assert/strict";
import { parseCommand } from "./parse.ts";

Deno.test("calls are found through wrappers, pipes and substitutions", () => {
  const { calls } = parseCommand('sudo -u me env A=1 tool "a b" < in | head -1 > out; x=$(date) || true', 1);
  deepEqual(
    calls.map(({ program, pipedTo, piped, tested, substituted }) => [program, pipedTo, piped, tested, substituted]),
    [
      ["tool", "head", false, false, false],
      ["head", undefined, true, false, false],
      ["", undefined, false, true, false],
      ["date", undefined, false, true, true],
      ["true", undefined, false, false, false],
    ],
  );
  deepEqual(calls[0].args.map((arg) => arg.value), ["a b"]);
  deepEqual(calls.flatMap((call) => call.redirects), [{ direction: "in", target: "in" }, {
    direction: "out",
    target: "out",
  }]);
});

Deno.test("each word knows its line", () => {
  const command = parseCommand("tool \\\n  --one \\\n  --two # why", 10);
  deepEqual(command.calls[0].args.map((arg) => arg.line), [11, 12]);
  deepEqual([command.endLine, command.comment], [12, "why"]);
});

Deno.test("variables read and defined", () => {
  const command = parseCommand('export A=1; for B in $C; do echo "${D}" ${E:-x} $1; done &', 1);
  deepEqual([command.defines, command.reads, command.background], [["A", "B"], ["C", "D"], true]);
});

Deno.test("text that bash refuses says why", () => {
  match(parseCommand("tool 'a", 1).syntaxError, /single quote/);
  match(parseCommand("cat <<END\nx", 1).syntaxError, /never ends with END/);
  equal(parseCommand("cat <<END\nit's\nEND", 1).syntaxError, undefined);
});
