import { rejects } from "node:assert/strict";
import { withDeadlines } from "./deadline.ts";

Deno.test("a signal does not wait for a snapshot", async () => {
  const controller = new AbortController();
  const taking = withDeadlines({ snapshot: () => new Promise(() => {}) }, () => {}, controller.signal).snapshot();
  controller.abort();
  await rejects(taking, /interrupted/);
});
