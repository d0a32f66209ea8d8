import type { Endpoint } from "./engine/dial.ts";
import { failure } from "./failure.ts";
import { manage } from "./manage.ts";
import type { Runtime, RuntimeName } from "./runtime.ts";

export interface RuntimeRequest {
  readonly choice: RuntimeName | "auto";
  /** Whether `auto` may settle for bubblewrap when no engine answers. */
  readonly allowFallback: boolean;
  /** The process's by default. */
  readonly env?: Record<string, string>;
}

/** Throws a RuntimeError that gives the cause and the remedy. */
export async function openRuntime({ choice, env = Deno.env.toObject() }: RuntimeRequest): Promise<Runtime> {
  const endpoint: Endpoint = choice === "docker" || (choice === "auto" && !env.CONTAINER_HOST)
    ? { engine: "docker", address: env.DOCKER_HOST ?? "", origin: "DOCKER_HOST" }
    : { engine: "podman", address: env.CONTAINER_HOST ?? "", origin: "CONTAINER_HOST" };
  try {
    if (choice !== "auto" && choice !== endpoint.engine) throw new Error(`${choice} is not available`);
    const { connectEngine } = await import("./engine/adapter.ts");
    return manage(await connectEngine(endpoint, env));
  } catch (error) {
    throw failure(`reach ${endpoint.engine} at ${endpoint.address}`, error, `start it, or correct ${endpoint.origin}`);
  }
}
