import { deepEqual, ok } from "node:assert/strict";
import * as fc from "fast-check";
import { readCommands } from "./transcript.ts";
import { isWellKnown } from "./well_known.ts";

const isProgram = (name) => name === "tool" || isWellKnown(name);
const read = (text, label = "script") => readCommands({ line: 1, lines: text.split("\n"), label }, isProgram);
const texts = (text, label) => read(text, label).map((command) => command.text);

Deno.test("every usual prompt is taken off", () => {
  const prompts = [
    "$ ",
    " $ ",
    "$",
    "$\u00a0",
    "% ",
    "> ",
    "❯ ",
    "▶ ",
    "➜ ",
    "$> ",
    "(venv) $ ",
    "me@box:~/x$ ",
    "[me@box x]$ ",
    "~/x $ ",
    "bash-5.2$ ",
    "root@box:/# ",
    "me@mac x % ",
    "# ",
  ];
  for (const prompt of prompts) {
    deepEqual(read(`${prompt}tool run\nDone.`, "session").map(({ text, shown }) => [prompt, text, shown]), [[
      prompt,
      "tool run",
      { line: 2, lines: ["Done."] },
    ]]);
  }
});

Deno.test("output that looks like shell is output", () => {
  deepEqual(
    read("$ tool plan\n# 1 to do\nrm -rf x\n> y\n\n# next\n$ ls").map((
      { text, shown, comment },
    ) => [text, shown?.lines, comment]),
    [
      ["tool plan", ["# 1 to do", "rm -rf x", "> y"], ""],
      ["ls", undefined, "next"],
    ],
  );
});

Deno.test("another prompt's symbol in the output is a bullet", () => {
  deepEqual(texts("$ tool serve\n  ➜  Local: http://localhost\n ❯ a.test.ts (3 tests)\n$ 3.00  Coffee\n$ ls"), [
    "tool serve",
    "ls",
  ]);
});

Deno.test("nesting too deep to parse is a syntax error", () => {
  ok(read(`echo ${"$(".repeat(20_000)}`)[0].syntaxError);
});

Deno.test("a command takes as many lines as bash would", () => {
  for (
    const text of [
      "tool a \\\n  b",
      "tool 'a\n\nb'",
      "tool a |\n  sort",
      "tool a &&\n  # then\n  tool b",
      "cat <<'END' > x\n$ it's\n\nexit\nEND",
      "for x in a b; do\n  if true; then\n    tool $x\n  fi\ndone",
      "f() {\n  tool\n}",
      "x=$(\n  tool\n)",
    ]
  ) {
    deepEqual(texts(`${text}\nls`), [text, "ls"]);
    deepEqual(texts(`$ ${text}\n$ ls`), [text, "ls"]);
  }
});

Deno.test("continuation prompts go, and a redirection stays", () => {
  deepEqual(texts("$ tool 'a\n> b'"), ["tool 'a\nb'"]);
  deepEqual(texts("$ tool \\\n> --flag"), ["tool \\\n--flag"]);
  deepEqual(texts("$ tool \\\n> out.txt"), ["tool \\\n> out.txt"]);
});

Deno.test("a broken command keeps to its own lines, and is never tidied", () => {
  deepEqual(texts("tool 'a\ntool b"), ["tool 'a", "tool b"]);
  deepEqual(texts("tool a \\ \n  --b\nls"), ["tool a \\ \n  --b", "ls"]);
  deepEqual(texts("tool \\\n  --a\n  --b"), ["tool \\\n  --a\n  --b"]);
});

Deno.test("text is not commands", () => {
  for (
    const text of [
      "Usage: tool [options]\n\nExamples:\n  $ tool run",
      "-v, --verbose   Say more",
      '{"a": 1}',
      "var x = require('x');",
      "src/main.rs",
      "npm ERR! code EACCES",
      "tool version 1.4.2 (linux)",
      "file   reads  bases",
      ">>> import tool",
      "test glob ... ok",
    ]
  ) {
    deepEqual([text, texts(text)], [text, []]);
  }
  deepEqual(texts("tool --help\n\nUsage: tool\n  tool run"), ["tool --help"]);
  deepEqual(texts("other add --fast\nother put\nDone.\nall done"), ["other add --fast", "other put"]);
  deepEqual(texts("ls | other\nother a\nthird b.txt\ncreated c.txt"), ["ls | other", "other a", "third b.txt"]);
  deepEqual(texts("hello world", "unlabelled"), []);
  deepEqual(texts("tool run", "other"), []);
  deepEqual(texts("$ tool run\n{}", "other"), ["tool run"]);
});

Deno.test("in a shell block, a line is a command unless something speaks against it", () => {
  for (
    const text of [
      "tool a\ntol b",
      "scripts/x.sh\ntool a",
      "greet() { echo hi; }\ngreet you",
      "! tool a\ntool b",
      "cd dir [or the other one]\ntool a",
    ]
  ) deepEqual(texts(text), text.split("\n"));
  deepEqual(read("Starting up\ntool run").map(({ text, guess }) => [text, guess?.level]), [["tool run", "doubtful"]]);
});

Deno.test("property: commands lie in order, on the lines that hold them", async () => {
  const piece = fc.constantFrom(
    "$ ",
    "> ",
    "# ",
    "tool",
    " ",
    "'",
    '"',
    "`",
    "\\",
    "|",
    "&&",
    "<<E",
    "E",
    "(",
    ")",
    "{",
    "}",
    "$(",
    "for x in a; do",
    "done",
    "--f",
    "é",
    "\t",
    ";",
  );
  const lines = fc.array(fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join("")), { maxLength: 12 });
  await fc.assert(
    fc.property(lines, fc.constantFrom("script", "session", "unlabelled", "other"), (lines, label) => {
      let last = 0;
      for (const { line, endLine, text, shown } of readCommands({ line: 1, lines, label }, isProgram)) {
        ok(last < line && line <= endLine && endLine <= lines.length);
        text.split("\n").forEach((part, index) => ok(lines[line - 1 + index].endsWith(part)));
        if (shown) deepEqual(shown.lines, lines.slice(endLine, endLine + shown.lines.length));
        last = endLine;
      }
    }),
    { seed: 7, numRuns: 3000 },
  );
});
