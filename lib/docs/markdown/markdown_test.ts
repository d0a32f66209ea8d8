import assert from "node:assert/strict";
import { outline, readFiles } from "../testing.ts";

const cases: [string, Record<string, string[]>, string[]][] = [
  ["fences and indented code", { "a.md": ["```Bash", "a ", "```", "", "    b", "", "    c", "", "~~~", "d"] }, [
    "2 bash: a ",
    "5 : b\n\nc",
    "10 : d",
  ]],
  ["a BOM, CRLF and front matter", {
    "a.md": ["﻿---\r", "key:\r", "\r", "    deep: 1\r", "---\r", "```sh\r", "a\r", "```\r"],
  }, ["7 sh: a"]],
  ["code in lists and quotes", {
    "a.md": [
      "1. One",
      "   - Two",
      "",
      "     ```sh",
      "     a",
      "     ```",
      "2. Three",
      "",
      "       b",
      "",
      "> ```",
      "> c",
      "> ```",
    ],
  }, ["5 sh: a", "9 : b", "12 : c"]],
  ["tabs stay tabs in a list", {
    "a.md": ["- Make:", "", "  ```make", "  all:", "  \tcc x", "  ```", "- Or:", "\t```", "\ta", "\t\tb", "\t```"],
  }, ["4 make: all:\n\tcc x", "9 : a\n\tb"]],
  ["an item keeps a fence whose code is not indented", { "a.md": ["1. Run:", "   ```", "a", "   ```", "Prose."] }, [
    "3 : a",
  ]],
  ["an indented line goes on with its paragraph", { "a.md": ["Text", "    more text"] }, []],
  ["a longer fence holds a shorter one", { "a.md": ["````md", "```sh", "a", "```", "````"] }, ["2 md: ```sh\na\n```"]],
  ["code in a comment is no block", { "a.md": ["<!--", "", "```sh", "a", "```", "", "-->", "```", "b", "```"] }, [
    "9 : b",
  ]],
  ["pre with entities and a placeholder", {
    "a.md": ['<pre><code class="language-sh">', "<b>a</b> &amp;&amp; b", "", "c <file>", "</code></pre>"],
  }, ["2 sh: a && b\n\nc <file>"]],
  ["pre in a table cell", { "a.md": ["| a | b |", "|-|-|", "| x | <pre>a \\| b<br>c</pre> |"] }, [
    "3 : a | b",
    "3 : c",
  ]],
  [
    "a fence straight after a tag",
    { "a.md": ["<details>", "<summary>S</summary>", "```sh", "a", "```", "</details>"] },
    ["4 sh: a"],
  ],
  ["MkDocs admonitions hold prose, not code", {
    "a.md": [
      '!!! note "Mind"',
      "",
      "    Prose.",
      "",
      "    ``` sh",
      "    a",
      "    ```",
      "??? tip",
      "    More.",
      '??? "No kind"',
      "",
      "    Yet more.",
    ],
  }, ["6 sh: a"]],
  ["MkDocs tab sets", {
    "a.md": [
      '=== "A"',
      "    ```",
      "    a",
      "    ```",
      '=== "B"',
      "    ```",
      "    b",
      "    ```",
      '===! "C"',
      "    ```",
      "    c",
      "    ```",
    ],
  }, ["3 : a [0.0 A]", "7 : b [0.1 B]", "11 : c [1.0 C]"]],
  ["MkDocs slash tabs", {
    "a.md": [
      "/// tab | A",
      "```",
      "a",
      "```",
      "///",
      "",
      "/// tab | B",
      "    select: true",
      "",
      "```",
      "b",
      "```",
      "///",
    ],
  }, ["3 : a [0.0 A]", "11 : b [0.1 B]"]],
  [
    "mkdocstrings options are no code",
    { "a.md": ["::: pkg.mod", "    options:", "      x: 1", "", "```", "a", "```"] },
    ["6 : a"],
  ],
  ["a VitePress code group", {
    "a.md": ["::: code-group", "```sh [npm]", "a", "```", "```sh [yarn]", "b # [!code focus]", "```", ":::"],
  }, ["3 sh: a [0.0 npm]", "6 sh: b [0.1 yarn]"]],
  ["MyST directives", {
    "a.md": [
      "````{note}",
      "```{code-block} sh",
      ":caption: x",
      "",
      "a",
      "```",
      "````",
      "```{toctree}",
      "b",
      "```",
      "```{eval-rst}",
      ".. code:: sh",
      "",
      "   c",
      "```",
      "```{bash}",
      "d",
      "```",
    ],
  }, ["5 sh: a", "14 sh: c", "17 bash: d"]],
  ["GitBook tabs and Jekyll highlight", {
    "a.md": [
      "{% tabs %}",
      '{% tab title="A" %}',
      "{% highlight sh %}",
      "a",
      "{% endhighlight %}",
      "{% endtab %}",
      "{% endtabs %}",
    ],
  }, ["4 sh: a [0.0 A]"]],
  ["snippets", {
    "docs/a.md": ['--8<-- "p.md"', "", "```py", '--8<-- "x.py:m"', "```", "", ';--8<-- "p.md"'],
    "docs/p.md": ["```", "a", "```"],
    "x.py": ["z", "# --8<-- [start:m]", "y", "# --8<-- [end:m]"],
  }, ["docs/p.md:2 : a", "x.py:3 py: y"]],
  ["MDX has no indented code", {
    "a.mdx": [
      "import {",
      "    A,",
      '} from "x";',
      "",
      "<div>",
      "",
      "    Prose.",
      "",
      "    ```sh",
      "    a",
      "    ```",
      "",
      "</div>",
    ],
  }, ["10 sh: a"]],
  ["MDX partials and CodeBlock", {
    "a.mdx": [
      "import P from './_p.mdx';",
      "import S from '!!raw-loader!./s.js';",
      "",
      "<P />",
      "",
      '<CodeBlock language="js">{S}</CodeBlock>',
      "",
      '<CodeBlock language="sh">',
      "{`a",
      "b`}",
      "</CodeBlock>",
    ],
    "_p.mdx": ["```", "p", "```"],
    "s.js": ["s()"],
  }, ["_p.mdx:2 : p", "s.js:1 js: s()", "9 sh: a\nb"]],
  ["mdx-code-block opens a tab that a later one closes", {
    "a.md": [
      "```mdx-code-block",
      "<Tabs values={[",
      '  {label: "a > b"},',
      "]}>",
      '<TabItem value="A">',
      "```",
      "",
      "```sh",
      "a",
      "```",
      "",
      "```mdx-code-block",
      "</TabItem>",
      "</Tabs>",
      "```",
      "",
      "    b",
    ],
  }, ["9 sh: a [0.0 A]", "17 : b"]],
];

for (const [name, files, expected] of cases) {
  Deno.test(name, async () => assert.deepEqual(outline(await readFiles(files)), expected));
}

Deno.test("prose is plain text, and spans keep their lines", async () => {
  const { passages } = await readFiles({
    "a.md": [
      "Title",
      "=====",
      "> [!NOTE]",
      "> See **[the",
      "> guide][g]** &amp; `a`,",
      "> <code>b &lt;c&gt;</code> or <file>.",
      "",
      "[g]: x",
    ],
  });
  assert.deepEqual(passages.map(({ text }) => text), ["Title", "NOTE\nSee the\nguide & `a`,\n`b <c>` or <file>."]);
  assert.deepEqual(passages[1].spans, [{ text: "a", line: 5 }, { text: "b <c>", line: 6 }]);
});

Deno.test("HTML gives headings, summaries and rows", async () => {
  const { blocks, passages } = await readFiles({
    "a.md": [
      "<h2>Use</h2>",
      "<details><summary>More</summary>",
      "<table><tr><th>Flag</th><th>Does</th></tr>",
      "<tr><td><code>-v</code></td><td>Talks</td></tr>",
      "<tr><td>macOS</td><td>",
      "",
      "```",
      "a",
      "```",
      "",
      "</td></tr></table></details>",
    ],
  });
  const row = passages.find(({ kind }) => kind === "row")!;
  assert.deepEqual([row.cells, row.header, row.spans], [["`-v`", "Talks"], ["Flag", "Does"], [{
    text: "-v",
    line: 4,
  }]]);
  assert.deepEqual(blocks.map(({ headings, before }) => [headings, before]), [[["Use", "More"], "macOS"]]);
});
