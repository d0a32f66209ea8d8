import { equal } from "node:assert/strict";
import { withoutNotices } from "./notices.ts";

Deno.test("a job's notice is taken out even where output cuts it in two", () => {
  const [start, end] = ["[1]+  Exit 3                  ( until [ -e go ]; do\n    sleep 1;\n", "done; exit 3 )\n"];
  equal(withoutNotices(`${start}3\n${end}`, start + end, false), "3\n");
});
