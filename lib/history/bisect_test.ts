import { deepEqual, equal, ok } from "node:assert/strict";
import { bisect } from "./bisect.ts";

const STATES = { p: "passes", f: "fails", "?": "unknown" };

/** `history` has a letter for each commit, newest first. */
async function search(history) {
  const tried = [];
  const range = await bisect(history.length, (index) => Promise.resolve(STATES[history[tried[tried.push(index) - 1]]]));
  equal(new Set(tried).size, tried.length);
  return { range, tries: tried.length };
}

for (
  const [history, range] of [
    ["", undefined],
    ["f", undefined],
    ["ff??f", undefined],
    ["p", { bad: -1, good: 0 }],
    ["fp", { bad: 0, good: 1 }],
    ["fffffp", { bad: 4, good: 5 }],
    ["f?f?fppp", { bad: 4, good: 5 }],
    ["fff??ppp", { bad: 2, good: 5 }],
    ["ffff?fp?pppppppp", { bad: 5, good: 6 }],
  ]
) {
  Deno.test(`bisect: "${history}"`, async () => deepEqual((await search(history)).range, range));
}

Deno.test("bisect does not build every commit of a long stretch that does not build", async () => {
  const { range, tries } = await search("f".repeat(100) + "?".repeat(500) + "p".repeat(1000));
  deepEqual(range, { bad: 99, good: 600 });
  ok(tries < 35, `${tries} tries`);
});
