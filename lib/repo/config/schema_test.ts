import assert from "node:assert/strict";
import { jsonSchema, SCHEMA_FILE } from "../../../scripts/schema.ts";
import { parseConfig } from "./parse.ts";

const manual = Deno.readTextFileSync(new URL("../../../docs/configuration.md", import.meta.url));

Deno.test("kibble.schema.json is current (scripts/schema.ts writes it)", () => {
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(SCHEMA_FILE)), JSON.parse(JSON.stringify(jsonSchema())));
});

Deno.test("the manual names every key", () => {
  const keys: string[] = [];
  JSON.stringify(jsonSchema(), (name, value) => {
    if (name === "properties") keys.push(...Object.keys(value));
    return value;
  });
  assert.ok(keys.includes("exactOutput"));
  assert.deepEqual(keys.filter((key) => !manual.includes(`\`${key}\``)), []);
});

Deno.test("the manual's example is a valid config", () => {
  assert.equal(parseConfig(/```yaml\n([^]*?)```/.exec(manual)![1]).examples.steps.length, 3);
});
