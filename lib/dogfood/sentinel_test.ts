import assert from "node:assert/strict";
import { verdictIn } from "./sentinel.ts";

for (
  const [message, status, reason] of [
    ["Done.\r\nDOGFOOD_RESULT: PASS\r\n", "pass"],
    ["• **DOGFOOD_RESULT: PASS**", "pass"],
    ["DOGFOOD_RESULT: FAIL - a - b", "fail", "a - b"],
    ["  DOGFOOD_RESULT: FAIL — no `cart`", "fail", "no `cart`"],
    ["DOGFOOD_RESULT: FAIL", "fail", "no reason was given"],
    ["I will print DOGFOOD_RESULT: PASS later", "error"],
    ["DOGFOOD_RESULT: PASS, mostly", "error"],
    ["DOGFOOD_RESULT: PASSED", "error"],
    ["DOGFOOD_RESULT: FAIL - x\nDOGFOOD_RESULT: PASS", "error"],
    ["", "error"],
  ]
) {
  Deno.test(`sentinel: ${JSON.stringify(message)}`, () => {
    assert.equal(verdictIn(message).status, status);
    if (reason) assert.equal(verdictIn(message).reason, reason);
  });
}
