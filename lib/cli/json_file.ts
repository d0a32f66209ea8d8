import type { z } from "zod";
import { messageOf } from "../../runtimes/failure.ts";
import { fileError } from "./output.ts";

/** A file's value, or what is wrong with it. */
export function readJsonFile<T>(path: string, schema: z.ZodType<T>, what: string): { value: T } | { problem: string } {
  let parsed;
  try {
    // Unlike readTextFile, a decoder drops the BOM that some editors add.
    parsed = schema.safeParse(JSON.parse(new TextDecoder().decode(Deno.readFileSync(path))));
  } catch (error) {
    if (error instanceof SyntaxError) return { problem: `${path} is not JSON (${messageOf(error)})` };
    return { problem: `cannot read ${path}: ${fileError(error)}` };
  }
  if (parsed.success) return { value: parsed.data };
  const [{ path: key, message }] = parsed.error.issues;
  return { problem: `${path} is not ${what} (${[key.join("."), message].filter(Boolean).join(": ")})` };
}
