import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UNSAFE } from "./testdata/reports.ts";
import { clip, duration, jsonText, oneLine, printable } from "./text.ts";

const pieces = fc.constantFrom("\x1b", "[", "31m", "\r", "\n", "\u202e", "\x9b", "\ud800", "#", "##[", "\\", "😀");
const texts = fc.array(fc.oneof(pieces, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));

Deno.test("text: nothing unsafe survives, and JSON keeps the exact value", async () => {
  await fc.assert(
    fc.property(texts, (text) => {
      for (const shown of [printable(text), jsonText(text), clip(printable(text), 5)]) {
        assert.doesNotMatch(shown, UNSAFE);
      }
      assert.doesNotMatch(oneLine(text), /\n/);
      assert.ok(!jsonText(text).includes("##["));
      assert.equal(JSON.parse(jsonText(text)), text);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("text: colours go, other controls are spelt out, and scripts are left alone", () => {
  assert.equal(printable("\x1b[1;31mred\x1b[0m\r\n\x1b[2J\u202e é 👩‍💻"), "red\n\\x1b[2J\\u202e é 👩‍💻");
});

Deno.test("text: durations", () => {
  assert.deepEqual([0.04, 9.96, 59.6, 125].map(duration), ["0.0s", "10s", "1m00s", "2m05s"]);
});
