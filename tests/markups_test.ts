// One tutorial, written in each markup, gives the same verdicts on the same lines of code.
import assert from "node:assert/strict";
import { PYTHON_TALLY } from "./snippets_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";
import { findingsIn } from "./support/results.ts";

const indent = (text, by) => text.replace(/^(?=.)/gm, " ".repeat(by));
const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\``;
const commonMark = { title: "# Tutorial", code: fence, file: (name, code) => fence(`text title="${name}"`, code) };

const MARKUPS = {
  "plain.md": { ...commonMark, note: (body) => body.replace(/^/gm, "> ") },
  "site.mdx": { ...commonMark, note: (body) => `<Callout>\n\n${body}\n\n</Callout>` },
  "mkdocs.md": { ...commonMark, note: (body) => `!!! note\n\n${indent(body, 4)}` },
  "myst.md": {
    title: "# Tutorial",
    code: (language, code) => fence(`{code-block} ${language}`, code),
    file: (name, code) => fence("{code-block} text", `:caption: ${name}\n\n${code}`),
    note: (body) => `:::{note}\n${body}\n:::`,
  },
  "sphinx.rst": {
    title: "Tutorial\n========",
    code: (language, code) => `.. code-block:: ${language}\n\n${indent(code, 3)}`,
    file: (name, code) => `.. code-block:: text\n   :caption: ${name}\n\n${indent(code, 3)}`,
    note: (body) => `.. note::\n\n${indent(body, 3)}`,
  },
  "manual.adoc": {
    title: "= Tutorial",
    code: (language, code) => `[source,${language}]\n----\n${code}\n----`,
    file: (name, code) => `.${name}\n[source,text]\n----\n${code}\n----`,
    note: (body) => `[NOTE]\n====\n${body}\n====`,
  },
};

function tutorial({ title, code, file, note }) {
  return [
    title,
    file("numbers.txt", "3\n4"),
    code("console", "$ wc -l < numbers.txt\n2"),
    code("python", 'import tally\n\nnumbers = [int(row) for row in open("numbers.txt")]'),
    note(code("pycon", ">>> tally.total(numbers)\n7")),
    code("python", "counter = tally.Counter()\ncounter.reset()"),
    code("python", "tally.total(yours)"),
    code("sh", "sort --no-such-flag numbers.txt"),
  ].join("\n\nThen.\n\n") + "\n";
}

Deno.test("every markup gives the same verdicts", async () => {
  const pages = Object.entries(MARKUPS).map(([name, markup]) => [`docs/${name}`, tutorial(markup)]);
  const repo = makeRepo({ ...PYTHON_TALLY, "README.md": "# tally\n", ...Object.fromEntries(pages) }, { name: "tally" });
  const { report } = await runKibble(["--json", "--network", "none", "--only", "example", repo]);
  for (const [doc, text] of pages) {
    const { steps, findings } = report.checks.find((check) => check.doc === doc);
    const statuses = steps.flatMap((step) => step.lines).map(({ status }) => status);
    assert.deepEqual(statuses, ["PASS", "PASS", "PASS", "FAIL", "SKIP", "FAIL"], doc);
    const blamed = findings.map(({ line }) => text.split("\n")[line - 1].trim());
    assert.deepEqual(blamed, ["counter.reset()", "sort --no-such-flag numbers.txt"], doc);
  }
});

Deno.test("a fault of a page that another includes is reported once", async () => {
  const repo = makeRepo({
    "README.rst": ".. code:: sh\n\n   false\n",
    "docs/index.rst": ".. include:: ../README.rst\n",
  });
  const { report } = await runKibble(["--json", "--runtime", "host", repo]);
  assert.deepEqual(findingsIn(report), ["FAIL README.rst:3 exit-code"]);
});
