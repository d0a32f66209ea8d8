import { deepEqual } from "node:assert/strict";
import { checkLibrary, CHECKOUT, ONLINE } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

const TYPED = {
  "package.json": JSON.stringify({ name: "tally", version: "1.0.0", type: "module", main: "index.js" }),
  "index.js": "export class Tally { constructor({ limit } = {}) {} total() {} hidden() {} }",
  "index.d.ts": `export interface Options { limit?: number }
    export class Tally { constructor(options?: Options); total(): number }`,
};

function detailsIn(report) {
  return report.checks.flatMap(({ findings }) => findings).map(({ status, detail }) => `${status} ${detail}`);
}

Deno.test("TypeScript's types are held against code that never runs", async () => {
  const readme = [
    'import { Tally, type Options } from "tally";\nconst options: Options = { limit: 1 };\nnew Tally(options).total();',
    'import type { Option } from "tally";\nlet options: Option;',
    "export function later(tally: Tally) { return tally.totals(); }",
    "export const make = () => new Tally({ limits: 1 });",
    "new Tally().total(1);",
    // These are not the project's to answer for.
    "new Tally().hidden();",
    "class Mine { constructor(size: number) {} }\nexport const own = () => new Tally(new Mine());",
    'import { Options } from "tally";\nOptions;',
    "const other: number = 'text';\nexport const never = () => unknown.thing(Tally);",
    "// Error: there is no such option\nnew Tally({ colour: 1 });",
    "// Errors:\nnew Tally();\nnew Tally().total(1);",
    'import plugIn from "tally-mean";\nexport const mean = () => new Tally().mean();',
  ].map((code) => fence(code, "ts")).join("");
  deepEqual(detailsIn(await checkLibrary(TYPED, readme, ...ONLINE)), [
    "DRIFT the project's types export no Option; perhaps Options",
    "DRIFT Tally has no totals; perhaps total",
    "DRIFT Options has no limits; perhaps limit",
    "DRIFT total(): Expected 0 arguments, but got 1",
  ]);
});

Deno.test("an option that JavaScript would ignore is found by the types, or a warning says that it could not be", async () => {
  const readme = fence('import { Tally } from "tally";\nnew Tally({ limits: 1 });', "js");
  deepEqual(findingsIn(await checkLibrary(TYPED, readme, ...ONLINE)), ["DRIFT README.md:4 unknown-reference"]);
  const offline = await checkLibrary(TYPED, readme);
  deepEqual(verdictsIn(offline), ["PASS"]);
  deepEqual(offline.warnings.filter((text) => text.startsWith("TypeScript could not be installed")).length, 1);
});

Deno.test("settings that no line uses are given to the tool", async () => {
  const files = {
    "package.json": JSON.stringify({ name: "tally", version: "1.0.0", bin: { tally: "cli.js" } }),
    "cli.js": `#!/usr/bin/env node
      const fs = require("fs"), text = fs.existsSync("pyproject.toml") ? fs.readFileSync("pyproject.toml", "utf8") : "";
      if (/width = "/.test(text)) console.error("width must be a number"), process.exit(2);
      if (/words = /.test(text)) console.error("cannot open the words file"), process.exit(2);`,
  };
  const tables = ["width = 80", 'order = "name"\nwidth = "wide"', 'words = "lists/words.txt"'];
  const readme = fence("npm install -g tally") + tables.map((text) => fence(`[tool.tally]\n${text}`, "toml")).join("");
  deepEqual(detailsIn(await checkLibrary(files, readme, ...CHECKOUT)), [
    "DRIFT `tally .` works, but not with this width in pyproject.toml: width must be a number",
  ]);
});
