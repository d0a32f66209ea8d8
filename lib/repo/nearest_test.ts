import assert from "node:assert/strict";
import { nearest } from "./nearest.ts";

Deno.test("nearest: finds slips", () => {
  const keys = ["skip", "skipDocs", "nonzeroOk", "env", "steps"];
  const cases = { skpi: "skip", "skip-docs": "skipDocs", NonZeroOK: "nonzeroOk", step: "steps", envs: "env" };
  for (const [word, key] of Object.entries(cases)) assert.equal(nearest(word, keys), key, word);
});

Deno.test("nearest: offers nothing far off", () => {
  assert.equal(nearest("banana", ["binary", "background"]), undefined);
  assert.equal(nearest("-x", ["-v"]), undefined);
  assert.equal(nearest("--all", ["--url"]), undefined);
});
