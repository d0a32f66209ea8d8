// Writes kibble.schema.json, which editors use to check and complete .kibble.yml.
// Run it after changing lib/repo/config_schema.ts: deno run --allow-write scripts/schema.ts
import { z } from "zod";
import { configSchema } from "../lib/repo/config/schema.ts";

export const SCHEMA_FILE = new URL("../kibble.schema.json", import.meta.url);

export function jsonSchema(): object {
  return { title: ".kibble.yml", ...z.toJSONSchema(configSchema, { io: "input", target: "draft-7" }) };
}

if (import.meta.main) await Deno.writeTextFile(SCHEMA_FILE, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
