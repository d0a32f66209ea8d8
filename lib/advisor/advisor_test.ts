import { deepEqual, equal, ok, rejects, throws } from "node:assert/strict";
import { chooseAdvisor } from "./advisor.ts";
import { KEY, serveModel, VENDORS } from "./testing.ts";

const SCHEMA = { type: "object", properties: { why: { type: "string", maxLength: 9 } } };
const UNBOUNDED = { type: "object", properties: { why: { type: "string" } } };
const QUESTION = { instructions: "Be brief.", material: "Why?", maxTokens: 60, timeoutSeconds: 20, schema: SCHEMA };
const SYSTEM = { role: "system", content: "Be brief." };
const USER = { role: "user", content: "Why?" };

const BODIES = {
  claude: {
    max_tokens: 60,
    system: "Be brief.",
    messages: [USER],
    output_config: { format: { type: "json_schema", schema: UNBOUNDED } },
  },
  openai: {
    max_completion_tokens: 60,
    messages: [SYSTEM, USER],
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema: UNBOUNDED } },
  },
  ollama: {
    messages: [SYSTEM, USER],
    format: SCHEMA,
    stream: false,
    think: false,
    truncate: false,
    options: { temperature: 0, num_ctx: 4096, num_predict: 60 },
  },
};
const CREDENTIALS = { claude: [KEY, null], openai: [null, `Bearer ${KEY}`], ollama: [null, null] };

const ask = (env, more = {}, signal = undefined) =>
  chooseAdvisor({ env, secrets: [], signal }).askAll([{ ...QUESTION, ...more }], (answer) => answer);
const refusing = (status, headers = { "retry-after": "0" }) =>
  Response.json({ error: { message: `no\nway for ${KEY}` } }, { status, headers });

Deno.test("the environment chooses the provider and the model", () => {
  const label = (env) => chooseAdvisor({ env, secrets: [] }).label;
  const all = { ANTHROPIC_API_KEY: "a", OPENAI_API_KEY: "b", OLLAMA_HOST: "c" };
  equal(label(all), "claude (claude-haiku-4-5)");
  equal(label({ ...all, ANTHROPIC_API_KEY: "" }), "openai (gpt-5.4-mini)");
  equal(label({ OLLAMA_HOST: "c" }), "ollama (llama3.2)");
  equal(label({ ...all, KIBBLE_ADVISOR: "Ollama", KIBBLE_ADVISOR_MODEL: "tiny" }), "ollama (tiny)");
  throws(() => label({}), /no model is configured; set ANTHROPIC_API_KEY/);
  throws(() => label({ ...all, KIBBLE_ADVISOR: "hal" }), /one of claude, openai, ollama/);
});

Deno.test("ollama: the address to listen on is reached over loopback, and a missing model says how to get it", async () => {
  await using model = serveModel(() => Response.json({ error: "model 'llama3.2' not found" }, { status: 404 }));
  const OLLAMA_HOST = model.origin.replace("http://127.0.0.1", "0.0.0.0");
  await rejects(ask({ OLLAMA_HOST }), /127\.0\.0\.1:\d+ answered 404: model .* not found; run `ollama pull llama3\.2`/);
});

for (const vendor of VENDORS) {
  const { name } = vendor;

  Deno.test(`${name}: the request follows the vendor's contract`, async () => {
    await using model = serveModel(() => vendor.answer("Because."));
    const answers = await ask({ ...vendor.env(model.origin), KIBBLE_ADVISOR_MODEL: "m" });
    deepEqual(answers, [{ text: "Because.", ending: "complete" }]);
    const [{ path, body, headers }] = model.received;
    deepEqual([path, body], [vendor.path, { model: "m", ...BODIES[name] }]);
    deepEqual([headers.get("x-api-key"), headers.get("authorization")], CREDENTIALS[name]);
    equal(headers.get("anthropic-version"), name === "claude" ? "2023-06-01" : null);
  });

  Deno.test(`${name}: a 429 and a 5xx that clear are tried again`, async () => {
    await using model = serveModel((_, index) => [refusing(429), refusing(529)][index] ?? vendor.answer("Now."));
    equal((await ask(vendor.env(model.origin)))[0].text, "Now.");
  });

  const faults = [
    ["a 429 that lasts", () => refusing(429), /answered 429: no way/, 3],
    ["a 429 that asks for a long wait", () => refusing(429, { "retry-after": "3600" }), /answered 429/, 1],
    ["a 503 that lasts", () => refusing(503), /answered 503/, 3],
    ["a 500 not to be retried", () => refusing(500, { "x-should-retry": "false" }), /answered 500/, 1],
    ["a 401", () => refusing(401), name === "ollama" ? /answered 401/ : /answered 401: no way for \*\*\*$/, 1],
    ["a redirect", () => new Response(null, { status: 307, headers: { location: "/elsewhere" } }), /answered 307/, 1],
    ["half of the JSON", () => new Response('{"content": [{"ty'), /is not JSON/, 1],
    ["JSON of another shape", () => Response.json({ hello: 1 }), /the answer is not a/, 1],
    ["an endless answer", () => new Response("x".repeat(5 << 20)), /over 4 MiB/, 1],
  ];
  for (const [fault, respond, message, tries] of faults) {
    Deno.test(`${name}: ${fault} is an error`, async () => {
      await using model = serveModel(respond);
      await rejects(ask(vendor.env(model.origin)), { name: "ModelError", message });
      equal(model.received.length, tries);
    });
  }

  Deno.test(`${name}: a hang ends at the deadline, or when the caller gives up`, async () => {
    await using hung = serveModel(() => undefined);
    await rejects(ask(vendor.env(hung.origin), { timeoutSeconds: 0.2 }), /gave no answer in 0.2 s/);
    const caller = new AbortController();
    await using model = serveModel(() => void caller.abort());
    await rejects(ask(vendor.env(model.origin), {}, caller.signal), { name: "AbortError" });
    ok(model.received.length === 1);
  });
}
