import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Divider, Ends, Interleaved } from "./capture.ts";

const SEEDED = { seed: 20260101, numRuns: 300 };

Deno.test("both ends are kept, however the output arrives", async () => {
  await fc.assert(
    fc.property(fc.array(fc.string()), (pieces) => {
      const ends = new Ends(8);
      for (const piece of pieces) ends.add(piece);
      const all = pieces.join("");
      assert.equal(ends.truncated, all.length > 16);
      assert.equal(ends.text(), ends.truncated ? `${all.slice(0, 8)}\n[...]\n${all.slice(-8)}` : all);
    }),
    SEEDED,
  );
});

Deno.test("a mark is found across pieces, and its look-alikes are passed on", async () => {
  const text = fc.string({ unit: fc.constantFrom("#", "a", "b", "c") });
  await fc.assert(
    fc.property(text, text, fc.integer({ min: 1, max: 5 }), (first, second, size) => {
      const all = `${first}#ab${second}`;
      const divider = new Divider("#ab");
      const parts = all.match(new RegExp(`.{1,${size}}`, "g"))!.map((piece) => divider.divide(piece));
      assert.equal(parts.map(({ before }) => before).join(""), all.slice(0, all.indexOf("#ab")));
      assert.equal(parts.map(({ after }) => after).join(""), all.slice(all.indexOf("#ab") + 3));
    }),
    SEEDED,
  );
});

Deno.test("one stream never cuts into a line of the other", () => {
  const output = new Interleaved(100);
  output.add("out", "one ");
  output.add("err", "warning\n");
  output.add("out", "line\nrest");
  assert.equal(output.text(), "warning\none line\nrest");
});
