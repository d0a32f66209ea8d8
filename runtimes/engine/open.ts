import type { Adapter, Environment } from "../adapter.ts";
import { failure, messageOf } from "../failure.ts";
import { findProgram, statOf } from "../program.ts";
import type { RuntimeError } from "../runtime.ts";
import { connectEngine } from "./adapter.ts";
import { type Endpoint, type EngineName, shown } from "./dial.ts";
import { dockerEndpoints, podmanEndpoints } from "./discover.ts";
import { startPrivatePodman } from "./service.ts";

const TITLES = { docker: "Docker", podman: "Podman" };

/** The first of an engine's endpoints that answers. */
export async function openEngine(engine: EngineName, env: Environment): Promise<Adapter> {
  const endpoints = await (engine === "docker" ? dockerEndpoints(env) : podmanEndpoints(env));
  const failures: RuntimeError[] = [];
  for (const endpoint of endpoints.filter(isWorthTrying)) {
    try {
      return await connectEngine(endpoint, env);
    } catch (error) {
      failures.push(failure(`reach ${TITLES[engine]} at ${shown(endpoint)}`, error, remedy(endpoint, error)));
    }
  }
  const isLocalPodman = engine === "podman" && Deno.build.os === "linux" && !endpoints.some(({ namedBy }) => namedBy);
  const podman = isLocalPodman && findProgram("podman", env);
  if (podman) {
    return await startPrivatePodman(podman, env).catch((error) => {
      throw failure("start `podman system service`", error, "see what `podman info` says");
    });
  }
  const variable = engine === "docker" ? "DOCKER_HOST" : "CONTAINER_HOST";
  const advice = `install and start it, or set ${variable}`;
  throw failures[0] ?? failure(`find ${TITLES[engine]}`, "it has no socket in the usual places", advice);
}

function isWorthTrying({ namedBy, address }: Endpoint): boolean {
  return Boolean(namedBy) || !address.startsWith("unix://") || Boolean(statOf(address.slice("unix://".length)));
}

function remedy({ namedBy }: Endpoint, error: unknown): string {
  const first = /permission denied on/.test(messageOf(error)) ? "join the group that owns the socket" : "start it";
  return namedBy ? `${first}, or correct ${namedBy}` : first;
}
