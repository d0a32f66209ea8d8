import assert from "node:assert/strict";
import { parse } from "acorn";
import * as fc from "fast-check";
import { compileSnippet } from "./compile.ts";

const STATEMENTS = [
  "import first, {\n  a as b,\n} from 'x'",
  "import * as space from 'x';",
  "import 'x'",
  "export const { c, d: [e = 1, ...f] } = g",
  "export default {\n  h: 1 }",
  "export { i } from 'x'",
  "export async function j() {}",
  "class K {}",
  "await l(import.meta.url) // => 'text'",
  "console.log(\n  m)\n// => [1, { n: -2 }]",
  "if (o) p()\nelse q()",
  "// only a comment",
];

Deno.test("compiled code parses, and keeps every line where it was", () =>
  fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(STATEMENTS), fc.boolean(), async (statements, isTypeScript) => {
      const code = `${statements.join("\n")}\nlast()`;
      const { compiled } = await compileSnippet(code, isTypeScript);
      parse(`async () => {${compiled}\n}`, { ecmaVersion: "latest" });
      assert.equal(compiled.split("\n").findIndex((line) => line.includes("last()")), code.split("\n").length - 1);
    }),
    { seed: 1, numRuns: 100 },
  ));

Deno.test("only a literal after => is compared", async () => {
  const compares = async (code) => (await compileSnippet(code, false)).compiled.includes("compare");
  assert.equal(await compares("f() // => { a: [1, 'b'] }"), true);
  for (const remark of ["a number", "1 or 2", "[1, ...]", "g()"]) {
    assert.equal(await compares(`f() // => ${remark}`), false);
  }
});

Deno.test("a syntax error has its line", async () => {
  assert.equal((await compileSnippet("f();\nf(;", false)).error.line, 2);
});
