import assert from "node:assert/strict";
import { postReport } from "./webhook.ts";

/** Posts to a server that gives these answers in turn; "hang" is none. */
async function post(answers) {
  const bodies = [];
  const done = Promise.withResolvers();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const status = answers[bodies.push(await request.text()) - 1];
    if (status === "hang") return done.promise.then(() => new Response());
    return new Response(null, { status, headers: { location: "/elsewhere" } });
  });
  const patience = { timeoutMilliseconds: answers.includes("hang") ? 1000 : 30_000, pauseMilliseconds: [1, 1] };
  const trouble = await postReport(new URL(`http://127.0.0.1:${server.addr.port}/hook`), "{}", patience);
  done.resolve();
  await server.shutdown();
  assert.deepEqual(bodies, answers.map(() => "{}"));
  return trouble;
}

Deno.test("webhook: what is transient is tried again", async () => {
  assert.equal(await post([503, 429, 204]), undefined);
  assert.equal(await post([500, 500, "hang"]), "no answer in 1 s (3 tries)");
});

Deno.test("webhook: a refusal and a redirect are final", async () => {
  assert.equal(await post([403]), "it answered 403");
  assert.equal(await post([307]), "it answered 307");
});
