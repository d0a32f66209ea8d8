import assert from "node:assert/strict";
import { parseDuration } from "./duration.ts";

Deno.test("parseDuration: units", () => {
  const cases = { "90": 90, "90s": 90, "4m": 240, "1m30s": 90, "1h": 3600, "500ms": 0.5, "1.5": 1.5, " 2M ": 120 };
  for (const [text, seconds] of Object.entries(cases)) assert.equal(parseDuration(text), seconds, text);
});

Deno.test("parseDuration: refuses what no timer can wait for", () => {
  for (const text of ["", "0", "0s", "-5", "soon", "1e3", "4m4", "1.2.3", "999999h"]) {
    assert.equal(parseDuration(text), undefined, text);
  }
});
