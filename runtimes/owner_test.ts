import assert from "node:assert/strict";
import { isAbandoned, newRunId } from "./owner.ts";

Deno.test("only an ended run of this machine is abandoned", async () => {
  const child = new Deno.Command("true").spawn();
  await child.status;
  const ended = newRunId().replace(`-${Deno.pid}-`, `-${child.pid}-`);
  const names = [`kibble-${ended}`, `${ended}-3`, newRunId(), "0".repeat(12) + ended.slice(12), "kibble-other"];
  assert.deepEqual(names.map(isAbandoned), [true, true, false, false, false]);
});
