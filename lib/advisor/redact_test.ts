import * as fc from "fast-check";
import { deepEqual, equal, ok } from "node:assert/strict";
import { redact, secretsIn } from "./redact.ts";

// Put together here, so that no scanner takes this file for a leak.
const token = (prefix) => `${prefix}${"aB3".repeat(7)}`;
const fence = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

const HIDDEN = [
  ...["ghp_", "sk-ant-api03-", "xoxb-", "glpat-", "npm_", "AIza"].map((it) => [`use ${token(it)}.`, "use ***."]),
  [`${token("eyJ")}.e30.c2ln`, "***"],
  [`${fence("BEGIN")}\nabc\n${fence("END")}\nafter`, "***\nafter"],
  [`before\n${fence("BEGIN")}\nabc`, "before\n***"],
  ["psql postgres://rex:p@ss@db/kennel", "psql postgres://***@db/kennel"],
  ["curl -u rex:woof -H 'Authorization: Basic cmV4OndvbG9m'", "curl -u rex:*** -H 'Authorization: Basic ***'"],
  ["PGPASSWORD=woof DB_PASS='a b' tool", "PGPASSWORD=*** DB_PASS=*** tool"],
  ['{"apiKey": "woof", "name": "rex"}', '{"apiKey": ***, "name": "rex"}'],
  ["password: $2b$10$woof", "password: ***"],
  ["tool --api-key woof --token=bark --name rex", "tool --api-key *** --token=*** --name rex"],
  [`key is ${"0f".repeat(16)}`, "key is ***"],
];
const KEPT = [
  'tool --token <your token> --password "$PASSWORD" --secret ${SECRET} API_KEY=YOUR_KEY',
  'File "/usr/lib/python3/site-packages/tokenizer.py", line 42, KeyError: monkey=1',
  "cargo build --target x86_64-unknown-linux-musl --no-password --quiet",
  "npm install @acme/tool@1.2.3 && git clone https://example.com/acme/tool.git",
];

for (const [text, expected] of [...HIDDEN, ...KEPT.map((text) => [text, text])]) {
  Deno.test(`redact: ${expected}`, () => equal(redact(text), expected));
}

Deno.test("redact: a known secret is hidden wherever it stands, and encoded too", async () => {
  const secret = fc.stringMatching(/^[a-z]{4}[ &/][A-Z]{4}$/);
  await fc.assert(
    fc.property(fc.string(), secret, fc.string(), (before, value, after) => {
      for (const form of [value, encodeURIComponent(value), btoa(value)]) {
        ok(!redact(before + form + after, [value]).includes(form));
      }
    }),
    { seed: 1 },
  );
});

Deno.test("secretsIn: only long values of variables that are named like secrets", () => {
  const env = { GITHUB_TOKEN: "12345678", OPENAI_API_KEY: "abcdefgh", PWD: "/home/rex/tool", USE_TOKEN: "1" };
  deepEqual(secretsIn(env), ["12345678", "abcdefgh"]);
});
