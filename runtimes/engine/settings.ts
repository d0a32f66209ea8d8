/** The files in which Docker's and Podman's own clients keep their settings. */
import { join } from "node:path";
import type { z } from "zod";
import type { Environment } from "../adapter.ts";
import { failure } from "../failure.ts";
import { homeOf } from "../program.ts";

type Shapes = typeof import("./shapes.ts");
export type Shaped<Name extends keyof Shapes> = z.infer<Shapes[Name]>;

export async function parseAs<Name extends keyof Shapes>(shape: Name, json: string): Promise<Shaped<Name>> {
  return (await import("./shapes.ts"))[shape].parse(JSON.parse(json.trim())) as Shaped<Name>;
}

export function dockerFolder(env: Environment): string {
  return env.DOCKER_CONFIG || join(homeOf(env), ".docker");
}

export function podmanFolder(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(homeOf(env), ".config"), "containers");
}

/** Nothing if the file is empty or cannot be read, as for the clients themselves. */
export async function readSettings<Name extends keyof Shapes>(
  path: string,
  shape: Name,
): Promise<Shaped<Name> | undefined> {
  const text = await Deno.readTextFile(path).catch(() => "");
  try {
    return text.trim() ? await parseAs(shape, text) : undefined;
  } catch {
    // A parser's message would quote the file, which may hold passwords.
    throw failure(`read ${path}`, "it is not JSON of the expected shape", "repair or remove it");
  }
}
