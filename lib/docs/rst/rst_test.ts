import assert from "node:assert/strict";
import { outline, readFiles } from "../testing.ts";

const cases: [string, Record<string, string[]>, string[]][] = [
  ["literal blocks take the highlight language", {
    "a.rst": ["Run::", "", "    a", "", ".. highlight:: sh", "", "::", "", "\tb", "\t\tc"],
  }, ["3 : a", "9 sh: b\n\tc"]],
  ["quotes and definitions are no code", { "a.rst": ["Said:", "", "    words", "", "term", "    meaning"] }, []],
  ["a literal block in a list ends at its margin", { "a.rst": ["#. Run::", "", "      a", "", "   Then rest."] }, [
    "3 : a",
  ]],
  ["a literal block at the margin", { "a.rst": ["Run::", "", "$ a", "$ b"] }, ["3 : $ a\n$ b"]],
  ["doctests", { "a.rst": [">>> 1", "1", "", ".. doctest::", "", "   >>> 2", "", ".. testsetup::", "", "   x = 1"] }, [
    "1 pycon: >>> 1\n1",
    "6 pycon: >>> 2",
  ]],
  ["comments hide code", { "a.rst": [".. Old::", "   x", "", "..", "   Run::", "", "      a"] }, []],
  ["admonitions and prompts", { "a.rst": [".. note:: Mind", "   this.", "", "   .. prompt:: bash $", "", "      a"] }, [
    "6 bash: a",
  ]],
  ["an admonition that opens a literal block", { "a.rst": [".. note:: Run this::", "", "      a", "", "   Done."] }, [
    "3 : a",
  ]],
  ["parsed-literal", { "a.rst": [".. |v| replace:: 2", "", ".. parsed-literal::", "", "   a **b** |v|"] }, [
    "5 : a b 2",
  ]],
  ["includes", {
    "d/a.rst": [
      ".. include:: p.rst",
      "   :start-after: go",
      "",
      ".. literalinclude:: ../x.py",
      "   :lines: 2-3",
      "",
      ".. include:: ../CHANGES.rst",
    ],
    "d/p.rst": ["::", "", "  no", "", ".. go", "", "::", "", "  yes"],
    "x.py": ["a", "b", "c", "d"],
    "CHANGES.rst": ["Changes", "=======", "", "::", "", "  old"],
  }, ["d/p.rst:9 : yes", "x.py:2 python: b\nc"]],
  ["code in a grid cell", {
    "a.rst": ["+---+-------+", "| a | ::    |", "|   |       |", "|   |   run |", "+---+-------+"],
  }, ["4 : run"]],
];

for (const [name, files, expected] of cases) {
  Deno.test(name, async () => assert.deepEqual(outline(await readFiles(files)), expected));
}

const tables = {
  grid: ["+--------+-------+", "| Flag   | Does  |", "+========+=======+", "| ``-v`` | Talks |", "+--------+-------+"],
  simple: ["====== =====", "Flag   Does", "====== =====", "``-v`` Talks", "====== ====="],
  list: [".. list-table::", "   :header-rows: 1", "", "   * - Flag", "     - Does", "   * - ``-v``", "     - Talks"],
};
for (const [name, lines] of Object.entries(tables)) {
  Deno.test(`a ${name} table gives rows`, async () => {
    const { passages } = await readFiles({ "a.rst": lines });
    const line = lines.findIndex((text) => text.includes("-v")) + 1;
    assert.deepEqual(passages.map(({ text, header, spans }) => [text, header, spans]), [["`-v` | Talks", [
      "Flag",
      "Does",
    ], [{ text: "-v", line }]]]);
  });
}

Deno.test("options, roles and links", async () => {
  const { passages } = await readFiles({
    "README": ["-o FILE, --out=FILE  Where.", "", "See `it <x>`_, :ref:`y`, :option:`--z`::", "", "  a"],
  });
  assert.deepEqual(passages.map(({ text }) => text), ["`-o FILE, --out=FILE` Where.", "See it, y, `--z`:"]);
});
