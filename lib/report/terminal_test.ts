import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { COLOURED, PLAIN } from "./paint.ts";
import { terminalReport } from "./terminal.ts";
import { broken, example, HOSTILE, install, reportOf, skip, TYPICAL, UNSAFE } from "./testdata/reports.ts";

const render = (report, options = {}) =>
  terminalReport(report, { paint: PLAIN, verbose: false, strict: false, ...options });
const golden = (name) => Deno.readTextFileSync(new URL(`testdata/${name}.txt`, import.meta.url));

Deno.test("terminal: a whole report", () => {
  assert.equal(render(TYPICAL), golden("typical"));
  assert.equal(render(TYPICAL, { verbose: true }), golden("verbose"));
});

Deno.test("terminal: colour changes nothing but the colour", () => {
  const coloured = render(TYPICAL, { paint: COLOURED });
  assert.notEqual(coloured, render(TYPICAL));
  assert.equal(stripVTControlCharacters(coloured), render(TYPICAL));
});

Deno.test("terminal: hostile text stays text", () => {
  const text = render(HOSTILE, { verbose: true });
  assert.doesNotMatch(text, UNSAFE);
  assert.match(text, /\\x1b\]0;title\\x07/);
});

Deno.test("terminal: the rerun command works from the user's folder, with the run's flags", () => {
  const report = reportOf([example([broken(4, "a")], { root: "../my repo" })]);
  assert.match(
    render(report, { rerunFlags: ["--network none"] }),
    /rerun = kibble --network none '\.\.\/my repo\/README\.md:4'\n/,
  );
});

Deno.test("terminal: says why nothing was verified, and when the machine was not clean", () => {
  assert.match(render(reportOf([example([skip(1, "a")])])), /Nothing was verified: no line could be judged/);
  assert.match(render(reportOf([install({ kind: "brew", lookup: true })])), /Nothing was verified: .*--brew-install/);
  assert.match(
    render(reportOf([install()], { runtime: "bubblewrap", clean: false })),
    /note: this was not a clean machine/,
  );
});
