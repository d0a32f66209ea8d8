import assert from "node:assert/strict";
import { alignColumns } from "./table.ts";

Deno.test("table: every row of a long table shares the widest cell's width", () => {
  const rows = [...Array.from({ length: 2000 }, (_, at) => ["a", `${at}`]), ["合計", "x"]];
  const lines = alignColumns(rows, [1]);
  assert.deepEqual([lines.length, lines[0], lines[1999], lines[2000]], [
    2001,
    "a        0",
    "a     1999",
    "合計     x",
  ]);
});
