import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Problem } from "../problem.ts";
import { readDocument } from "./read.ts";
import { outline, readFiles } from "./testing.ts";

const indent = (lines: string[], by = "    ") => lines.map((line) => line && by + line);
const fence = (info: string, code: string) => ["```" + info, code, "```", ""];
const markdown = (tabs: string[], marker: string, file = fence('yaml title="a.yml"', "k: v")) => [
  "# Tally",
  "",
  "## Install",
  "",
  "Pick **one**:",
  "",
  ...tabs,
  "",
  "## Use",
  "",
  "Save `a.yml`:",
  "",
  ...file,
  marker,
  ...fence("sh", "tally sum"),
  "Done.",
];
const [pip, uv] = [fence("sh", "pip install tally"), fence("sh", "uv add tally")];
const tutorials = {
  "mkdocs.md": markdown(['=== "pip"', "", ...indent(pip), '=== "uv"', "", ...indent(uv)], "<!-- kibble: run -->"),
  "myst.md": markdown(
    ["::::{tab-set}", ":::{tab-item} pip", ":sync: a", ...pip, ":::", ":::{tab-item} uv", ...uv, ":::", "::::"],
    "% kibble: run",
    ["```{code-block} yaml", ":caption: a.yml", "k: v", "```"],
  ),
  "docusaurus.mdx": markdown(
    [
      "<Tabs>",
      '  <TabItem value="a" label="pip">',
      ...indent(pip),
      "  </TabItem>",
      '  <TabItem value="uv">',
      "",
      ...indent(uv),
      "  </TabItem>",
      "</Tabs>",
    ],
    "{/* kibble: run */}",
  ),
  "sphinx.rst": `=====
Tally
=====

Install
-------

Pick **one**:

.. tab-set::

   .. tab-item:: pip

      .. code-block:: sh

         pip install tally

   .. tab-item:: uv

      .. code-block:: sh

         uv add tally

Use
---

Save \`\`a.yml\`\`:

.. code-block:: yaml
   :caption: a.yml

   k: v

.. kibble: run
.. code:: sh

   tally sum

Done.`.split("\n"),
  "antora.adoc": `= Tally

== Install

Pick *one*:

[tabs]
====
pip::
+
[source,sh]
----
pip install tally
----

uv::
+
[source,sh]
----
uv add tally
----
====

== Use

Save \`a.yml\`:

.a.yml
[source,yaml]
----
k: v
----

// kibble: run
[source,sh]
----
tally sum
----

Done.`.split("\n"),
};

const common = { language: "sh", form: "fenced", before: "", after: "", tabs: [], directives: {} };
const install = { ...common, headings: ["Tally", "Install"], before: "Pick one:" };
const use = { ...common, headings: ["Tally", "Use"] };
const expected = [
  { ...install, lines: ["pip install tally"], tabs: [{ set: 0, index: 0, label: "pip" }] },
  { ...install, lines: ["uv add tally"], tabs: [{ set: 0, index: 1, label: "uv" }] },
  { ...use, lines: ["k: v"], language: "yaml", title: "a.yml", before: "Save `a.yml`:" },
  { ...use, lines: ["tally sum"], after: "Done.", directives: { run: true } },
];
for (const [doc, lines] of Object.entries(tutorials)) {
  Deno.test(`the same tutorial gives the same blocks: ${doc}`, async () => {
    const placed = expected.map((block) => {
      const line = lines.findIndex((text) => text.includes(block.lines[0])) + 1;
      return { ...block, doc, line, endLine: line };
    });
    assert.deepEqual((await readFiles({ [doc]: lines })).blocks, placed);
    assert.deepEqual((await readDocument(doc, () => `\uFEFF${lines.join("\r\n")}`)).blocks, placed);
  });
}

const MARKDOWN = [
  "```",
  "```sh",
  "~~~",
  "# H",
  "===",
  "---",
  "<pre>",
  "</pre>",
  "<!--",
  "-->",
  "<details>",
  "a|b",
  "-|-",
  "<tr><td>",
  "</tr>",
  ":::",
  "::: tip",
  '=== "T"',
  "!!! note",
  "<Tabs>",
  "<Tab",
  "```{note}",
  "[a]: b",
  "/// tab | a",
  "///",
  "<CodeBlock>",
  "</CodeBlock>",
];
const pieces = {
  "a.md": MARKDOWN,
  "a.mdx": MARKDOWN,
  "a.rst": [
    "::",
    "a::",
    ".. code:: sh",
    ".. note::",
    ".. tab:: a",
    ".. list-table::",
    ":a: b",
    "====",
    "== ==",
    "+--+--+",
    "| a| b|",
    "..",
    "-v  a",
    ">>> a",
  ],
  "a.adoc": [
    "----",
    "....",
    "====",
    "--",
    "|===",
    "|a",
    "[source,sh]",
    "[tabs]",
    "a::",
    "+",
    "////",
    "== H",
    "ifdef::a[]",
    "endif::[]",
  ],
};
for (const [path, syntax] of Object.entries(pieces)) {
  Deno.test(`code and spans are on the lines they claim: ${path}`, async () => {
    const prefix = fc.constantFrom(
      "",
      "",
      "",
      "",
      "  ",
      "   ",
      "    ",
      "\t",
      "> ",
      ">",
      "- ",
      "1. ",
      "  - ",
      "> - ",
      "* ",
    );
    const body = fc.oneof(fc.constantFrom(...syntax), fc.constantFrom("", "", "@", "@", "``@``"));
    const documents = fc.array(fc.tuple(prefix, body), { maxLength: 40, size: "max" });
    await fc.assert(
      fc.asyncProperty(documents, async (parts) => {
        // Each word holds the number of its own line.
        const lines = parts.map((part, index) => part.join("").replace("@", `w${index + 1}w`));
        const { blocks, passages } = await readFiles({ [path]: lines });
        for (const block of blocks) {
          assert.equal(block.endLine, block.line + block.lines.length - 1);
          block.lines.forEach((text, index) => assert.ok(lines[block.line + index - 1].includes(text.trim()), text));
        }
        for (const { text, line } of passages.flatMap(({ spans }) => spans)) {
          if (/^w\d+w$/.test(text)) assert.equal(text, `w${line}w`);
        }
      }),
      { seed: 7, numRuns: 1500 },
    );
  });
}

Deno.test("deep nesting ends with a warning", async () => {
  for (const [path, mark] of [["a.md", "> "], ["a.md", "- "], ["a.rst", "- "]]) {
    const { warnings } = await readFiles({ [path]: [mark.repeat(5000) + "a"] });
    assert.deepEqual(warnings, [`${path}:1: what is nested more than 32 deep is not read`]);
  }
});

Deno.test("thousands of brackets and backticks leave the next block in place", async () => {
  for (const mark of ["[", "![", "`a``", "*a _", "<a "]) {
    assert.deepEqual(outline(await readFiles({ "a.md": [mark.repeat(5000), "", ...fence("sh", "a")] })), ["4 sh: a"]);
  }
});

Deno.test("an include that is missing, circular or outside is a warning", async () => {
  const asked: string[] = [];
  const text = [".. include:: a.rst", ".. include:: gone.rst", ".. include:: ../secret"].join("\n");
  const { warnings } = await readDocument("a.rst", (path) => (asked.push(path), path === "a.rst" ? text : undefined));
  assert.deepEqual(warnings, [
    "a.rst:1: a.rst includes itself; it is read once",
    "a.rst:2: the included file gone.rst is not in the repository",
    "a.rst:3: the included file ../secret is not in the repository",
  ]);
  assert.deepEqual(asked, ["a.rst", "a.rst", "gone.rst"]);
});

Deno.test("what cannot be read within the limits is a Problem", async () => {
  const fanOut = (path: string) => `.. include:: ${parseInt(path) + 1}.rst\n`.repeat(parseInt(path) < 20 ? 9 : 0);
  await assert.rejects(readDocument("0.rst", fanOut), /includes more than 1,000 files/);
  await assert.rejects(readDocument("a.md", () => "\n".repeat(600_000)), /limit of 500,000 lines/);
  await assert.rejects(readDocument("a.md", () => undefined), Problem);
});
