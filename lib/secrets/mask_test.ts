import { equal } from "node:assert/strict";
import { masker } from "./mask.ts";

Deno.test("a secret is masked in every form in which it would be shown", () => {
  const mask = masker({ TOKEN: `s3c$r"et's-value` });
  for (
    const printed of [
      `s3c$r"et's-value`,
      `s3c$r"et's-\x1b[01;31m\x1b[Kval\x1b[m\x1b[Kue`,
      `s3c\\$r\\"et's-value`,
      `s3c$r"et'\\''s-value`,
    ]
  ) equal(mask(`is ${printed}.`), "is ***.");
  equal(mask("\x1b[1mbold"), "\x1b[1mbold");
});
