import assert from "node:assert/strict";
import { outline, readFiles } from "../testing.ts";

const cases: [string, Record<string, string[]>, string[]][] = [
  ["listings and literal blocks", {
    "a.adoc": [
      "[source,sh]",
      "----",
      "a",
      "----",
      "",
      "....",
      "b",
      "....",
      "",
      " $ c",
      "",
      "[,ruby]",
      "----",
      "d",
      "----",
      "",
      "[source,sh]",
      "e",
    ],
  }, ["3 sh: a", "7 : b", "10 : $ c", "14 ruby: d", "18 sh: e"]],
  ["callouts are removed", { "a.adoc": ["----", "a \\ # <1>", "  b <2>", "c <file>", "----", "<1> One"] }, [
    "2 : a \\\n  b\nc <file>",
  ]],
  ["attributes are filled only where asked", {
    "a.adoc": [":v: 2", "", '[source,sh,subs="+attributes"]', "----", "a {v}", "----", "", "----", "b {v}", "----"],
  }, ["5 sh: a 2", "9 : b {v}"]],
  ["comments and false conditions hide code", {
    "a.adoc": [
      "////",
      "----",
      "a",
      "----",
      "////",
      "ifdef::nope[]",
      "----",
      "b",
      "----",
      "endif::[]",
      "ifndef::nope[]",
      "----",
      "c",
      "----",
      "endif::[]",
    ],
  }, ["13 : c"]],
  ["an underlined title is no listing", {
    "a.adoc": ["Usage", "-----", "", "* Item", "  goes on", "+", "----", "a", "----"],
  }, ["8 : a"]],
  ["includes", {
    "a.adoc": ["include::p.adoc[]", "", "[source,sh]", "----", "include::x.sh[tag=m]", "----"],
    "p.adoc": [" p"],
    "x.sh": ["# tag::m[]", "x", "# end::m[]"],
  }, ["p.adoc:1 : p", "x.sh:2 sh: x"]],
];

for (const [name, files, expected] of cases) {
  Deno.test(name, async () => assert.deepEqual(outline(await readFiles(files)), expected));
}

Deno.test("a table's cells flow into rows", async () => {
  const { passages } = await readFiles({ "a.adoc": ["|===", "|Flag |Does", "", "|`+-v+`", "|Talks", "|==="] });
  assert.deepEqual(passages.map(({ text, header, spans }) => [text, header, spans]), [[
    "`-v` | Talks",
    ["Flag", "Does"],
    [{ text: "-v", line: 4 }],
  ]]);
});

Deno.test("a block with an attribute that only the site knows is skipped", async () => {
  const { blocks } = await readFiles({ "a.adoc": ["[subs=attributes+]", "----", "get {version}", "----"] });
  assert.equal(blocks[0].directives.skip, "{version}");
});
