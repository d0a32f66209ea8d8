import { deepEqual } from "node:assert/strict";
import { EXCLUSIONS, FAULT_REASONS, SKIP_REASONS } from "./reasons.ts";

Deno.test("the manual lists every reason, and no other", () => {
  const list = Deno.readTextFileSync(new URL("../../docs/reasons.md", import.meta.url));
  const listed = [...list.matchAll(/^\| `([\w-]+)`/gm)].map((match) => match[1]);
  deepEqual(listed, [SKIP_REASONS, FAULT_REASONS, EXCLUSIONS].flatMap(Object.keys));
});
