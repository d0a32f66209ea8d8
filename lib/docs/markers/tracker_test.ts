import assert from "node:assert/strict";
import { readFiles } from "../testing.ts";

const FENCE = ["```sh", "a", "```"];

async function directives(lines: string[], path = "a.md") {
  return (await readFiles({ [path]: lines })).blocks.map((block) => block.directives);
}

const comments = {
  "kibble: skip": { skip: "kibble: skip" },
  "kibble: skip needs a GPU": { skip: "kibble: skip needs a GPU" },
  "Kibble:run, nonzero-ok": { run: true, nonzeroOk: true },
  "kibble: background exact-output continue timeout=2m": {
    background: true,
    exactOutput: true,
    continue: true,
    timeoutSeconds: 120,
  },
  'kibble: file="My File.txt"': { file: "My File.txt" },
  "README-CI: skip": { skip: "README-CI: skip" },
  "pytest.mark.skipif(x)": { skip: "pytest.mark.skipif(x)" },
  "phmdoctest-skip": { skip: "phmdoctest-skip" },
  "skip: next": { skip: "skip: next" },
  "$MDX os_type=Win32": { skip: "$MDX os_type=Win32" },
  "$MDX file=x.ml": { file: "x.ml" },
  "!test exit 1": { nonzeroOk: true },
  "!test exit 0": {},
  "!test out name": { output: true },
  "expected_similarity=0.8": { output: true },
  'step {"runShell": {"exitCodes": [0, 2]}}': { nonzeroOk: true },
  "STEP\nexpected_return_code: 1\nbackground: true\n": { nonzeroOk: true, background: true },
  "runbook: timeout=30s retry=3": { timeoutSeconds: 30 },
  "do not skip this": {},
};
for (const [comment, expected] of Object.entries(comments)) {
  Deno.test(`comment ${JSON.stringify(comment)} reaches one block`, async () => {
    assert.deepEqual(await directives([`<!-- ${comment} -->`, ...FENCE, ...FENCE]), [expected, {}]);
  });
}

const infos = {
  "sh kibble:skip": { skip: "kibble:skip" },
  'sh kibble:file="a b" kibble:run': { file: "a b", run: true },
  "sh # mdtest: continue": { continue: true },
  "sh readme-ci:skip": { skip: "readme-ci:skip" },
  'sh {"excludeFromRunAll":"true"}': { skip: "excludeFromRunAll=true" },
  "sh { ignore=false background=true }": { background: true },
  "sh,ignore": { skip: "ignore" },
  "rust no_run": { skip: "no_run" },
  "sh {timeout: 10s, detached: true}": { background: true, timeoutSeconds: 10 },
  'sh tesh-exitcodes="1 0" tesh-fixture="f.sh"': { nonzeroOk: true, file: "f.sh" },
  "sh|{type: 'file', path: 'server.sh'}": { file: "server.sh" },
  'sh title="Terminal"': {},
};
for (const [info, expected] of Object.entries(infos)) {
  Deno.test(`info string ${info}`, async () => {
    const { blocks } = await readFiles({ "a.md": ["```" + info, "a", "```"] });
    assert.deepEqual([blocks[0].language, blocks[0].directives], [info.match(/\w+/)[0], expected]);
  });
}

Deno.test("every markup's comment carries a marker", async () => {
  const marked: [string, string[]][] = [
    ["a.mdx", ["{/* kibble: run */}", ...FENCE]],
    ["a.md", ["% kibble: run", ...FENCE]],
    ["a.md", ["[//]: # (kibble: run)", ...FENCE]],
    ["a.md", ["- Do it: <!-- kibble: run -->", ...FENCE.map((line) => `  ${line}`)]],
    ["a.rst", [".. kibble: run", "", "Do it::", "", "  a"]],
    ["a.adoc", ["// kibble: run", "[source,sh]", "----", "a", "----"]],
  ];
  for (const [path, lines] of marked) assert.deepEqual(await directives(lines, path), [{ run: true }], lines[0]);
});

Deno.test("regions, whole files and comments in code", async () => {
  const skips = async (lines: string[]) => (await directives(lines)).map(({ skip }) => Boolean(skip));
  assert.deepEqual(
    await skips(["<!-- test ignore start -->", ...FENCE, "# B", ...FENCE, "<!-- test ignore end -->", ...FENCE]),
    [true, true, false],
  );
  assert.deepEqual(await skips([...FENCE, "<!--pytest-codeblocks:skipfile-->", ...FENCE]), [true, true]);
  assert.deepEqual(await skips(["```", "# mdtest: skip", "a", "```", ...FENCE]), [true, false]);
});

Deno.test("a skip above a table covers only the table", async () => {
  const { blocks, passages } = await readFiles({
    "a.md": ["<!-- kibble: skip -->", "a|b", "-|-", "`-x`|y", "", ...FENCE],
  });
  assert.deepEqual([passages[0].skipped, blocks[0].directives], [true, {}]);
});

Deno.test("a misspelt or stranded marker is a warning", async () => {
  const { warnings, blocks } = await readFiles({
    "a.md": ["<!-- kibble: skpi -->", "<!-- kibble: run -->", "# B", ...FENCE],
  });
  assert.deepEqual(warnings, [
    'a.md:1: unknown marker "kibble: skpi"; did you mean "kibble: skip"?',
    "a.md:2: this marker has no block below it; put it directly above one",
  ]);
  assert.deepEqual(blocks[0].directives, {});
});
