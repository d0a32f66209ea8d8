/** The files in which Docker's and Podman's own clients keep their settings. */
import { join } from "node:path";
import type { z } from "zod";
import type { Environment } from "../adapter.ts";
import { failure } from "../failure.ts";
import { homeOf } from "../program.ts";

export function dockerFolder(env: Environment): string {
  return env.DOCKER_CONFIG || join(homeOf(env), ".docker");
}

export function podmanFolder(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "containers");
}

/** Nothing if the file is empty or cannot be read, as for the clients themselves. */
export async function readSettings<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const text = await Deno.readTextFile(path).catch(() => "");
  try {
    return text.trim() ? schema.parse(JSON.parse(text.trim())) : undefined;
  } catch {
    // A parser's message would quote the file, which may hold passwords.
    throw failure(`read ${path}`, "it is not JSON of the expected shape", "repair or remove it");
  }
}
