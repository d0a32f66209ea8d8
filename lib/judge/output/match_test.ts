import { deepEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { missingLines, outputLines } from "./match.ts";

const differs = ([shown, output]) => missingLines(shown.split("\n"), output).length > 0;

Deno.test("what may vary is no difference", () => {
  const pairs = [
    ["tool v1.2.3", "tool v2.0.0-rc1"],
    ["[2024-05-14T09:21:07.113Z] made /tmp/x-Qx71", "[2026-01-02T03:04:05.000Z] made /tmp/x-zz"],
    ["done in 12ms", "done in 1.5s"],
    ["wrote 12 kB", "wrote 1.1 MB"],
    ["commit 3fa9c01", "commit b71e0d2"],
    ["/home/you/.config/t.json", "/root/.config/t.json"],
    ["ok", "\x1b[32mok\x1b[0m"],
    ["100%", "1%\r50%\r100%\n"],
    ["a   b\n-----", "a b\n---------"],
    ['{"a": 1}', '{\n  "a": 1\n}'],
    ["a\n...\nz", "a\nb\nc\nz"],
    ["took [..] steps", "took 12 steps"],
    ["42  # the answer", "42"],
    ["token ***", "token hunter2"],
    ["b", "a\nb\nc"],
  ];
  deepEqual(pairs.filter(differs), []);
});

Deno.test("what is stale is a difference", () => {
  const pairs = [
    ["26h 3m 4s", "1d 2h 3m 4s"],
    ["3m 4s", "2h 3m 4s"],
    ["1.5 MB", "1.4 MB"],
    ["7 templates", "8 templates"],
    ["Total: 3", "Sum: 3"],
    ["a\n...\nz", "a\nb"],
    ["~/.t.json", "/root/.config/t.json"],
    ["x", ""],
  ];
  deepEqual(pairs.filter((pair) => !differs(pair)), []);
});

Deno.test("property: any output matches itself, also with a line elided", async () => {
  const word = fc.oneof(
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.constantFrom("...", "[..]", " # x", "1.2.3", "12ms", "/tmp/a", "\x1b[1m", "\r", " "),
  );
  const output = fc.array(fc.array(word, { maxLength: 6 }).map((words) => words.join("")), { maxLength: 8 }).map((
    lines,
  ) => lines.join("\n"));
  await fc.assert(
    fc.property(output, fc.nat(), (text, index) => {
      const shown = outputLines(text);
      deepEqual(missingLines(shown, text), []);
      deepEqual(missingLines(shown.with(index % shown.length, "..."), text), []);
    }),
    { seed: 11, numRuns: 1000 },
  );
});
