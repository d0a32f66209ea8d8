import { deepEqual, equal, match } from "node:assert/strict";
import { formatPins, measure, movement, parsePins } from "./pins.ts";

const TEXT = Deno.readTextFileSync(new URL("../../corpus/repos.tsv", import.meta.url));

const report = (smoke, status) => ({
  checks: [
    { repo: "a", kind: "pip-install", status: "PASS", source: "published", smoke, line: 1, findings: [] },
    {
      repo: "a",
      kind: "example",
      status,
      steps: [{ lines: [{ line: 5, status }] }],
      findings: status === "PASS" ? [] : [{ status }],
    },
  ],
});

Deno.test("the pins are whole, and are written back as they were read", () => {
  const pins = parsePins(TEXT);
  deepEqual(pins.filter(({ commit, pass }) => !/^[0-9a-f]{40}$/.test(commit) || !/^\d+$/.test(pass)), []);
  equal(formatPins(pins), TEXT);
});

Deno.test("a moved count tells a new release from a change in kibble", () => {
  const pin = measure(parsePins(TEXT)[0], report("a 1.0", "PASS"));
  equal(movement(pin, measure(pin, report("a 1.1", "PASS"))), undefined);
  match(
    movement(pin, measure(pin, report("a 1.1", "FAIL"))),
    /^pass 2 -> 1, fail 0 -> 1: a new release of the project \(1.0 -> 1.1\)/,
  );
  match(movement(pin, measure(pin, report("a 1.0", "FAIL"))), /a change in kibble/);
});
