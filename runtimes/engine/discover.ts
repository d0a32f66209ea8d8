/** Where each engine's own client would look for it. Nothing here connects to anything. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Environment } from "../adapter.ts";
import { failure } from "../failure.ts";
import { homeOf, outputOf, statOf } from "../program.ts";
import type { Endpoint, EngineName } from "./dial.ts";
import { dockerFolder, parseAs, readSettings, type Shaped } from "./settings.ts";

export interface Machine {
  readonly os: string;
  readonly uid: number | null;
}

const THIS_MACHINE = { os: Deno.build.os, uid: Deno.uid() };
const CLIENT_TIMEOUT_MS = 10_000;

export async function dockerEndpoints(env: Environment, { os }: Machine = THIS_MACHINE): Promise<Endpoint[]> {
  if (env.DOCKER_HOST) {
    const verify = Boolean(env.DOCKER_TLS_VERIFY);
    const tls = verify || env.DOCKER_TLS ? { folder: env.DOCKER_CERT_PATH || dockerFolder(env), verify } : undefined;
    return [{ engine: "docker", address: env.DOCKER_HOST, namedBy: "DOCKER_HOST", tls }];
  }
  const context = env.DOCKER_CONTEXT ||
    (await readSettings(join(dockerFolder(env), "config.json"), "DockerConfig"))?.currentContext;
  if (context && context !== "default") return [await contextEndpoint(context, env)];
  if (os === "windows") return ["docker_engine", "dockerDesktopLinuxEngine"].map((name) => pipe("docker", name));
  const home = homeOf(env);
  return sockets("docker", [
    "/var/run/docker.sock",
    env.XDG_RUNTIME_DIR && join(env.XDG_RUNTIME_DIR, "docker.sock"),
    join(home, ".docker/run/docker.sock"),
    join(home, ".docker/desktop/docker.sock"),
    join(env.COLIMA_HOME || join(home, ".colima"), "default/docker.sock"),
    join(env.XDG_CONFIG_HOME || join(home, ".config"), "colima/default/docker.sock"),
  ]);
}

async function contextEndpoint(name: string, env: Environment): Promise<Endpoint> {
  const id = createHash("sha256").update(name).digest("hex");
  const contexts = join(dockerFolder(env), "contexts");
  const context = await readSettings(join(contexts, "meta", id, "meta.json"), "Context");
  if (!context) throw failure(`use the Docker context ${name}`, "there is none", "pick one from `docker context ls`");
  const { Host, SkipTLSVerify } = context.Endpoints.docker;
  const folder = join(contexts, "tls", id, "docker");
  const tls = statOf(folder) || SkipTLSVerify ? { folder, verify: !SkipTLSVerify } : undefined;
  return { engine: "docker", address: Host, namedBy: `the Docker context ${name}`, tls };
}

export async function podmanEndpoints(env: Environment, { os, uid }: Machine = THIS_MACHINE): Promise<Endpoint[]> {
  if (env.CONTAINER_HOST) {
    const identity = env.CONTAINER_SSHKEY;
    return [{ engine: "podman", address: env.CONTAINER_HOST, namedBy: "CONTAINER_HOST", identity }];
  }
  const name = env.CONTAINER_CONNECTION;
  if (name) {
    const named = await connections(env, ({ Name }) => Name === name);
    if (named.length > 0) return named;
    throw failure(`use the Podman connection ${name}`, "there is none", "pick one from `podman system connection ls`");
  }
  if (os === "linux") {
    const folder = uid === 0 ? "/run" : env.XDG_RUNTIME_DIR || `/run/user/${uid}`;
    return sockets("podman", [join(folder, "podman/podman.sock")]);
  }
  // A machine's own socket is quicker than its connection, which goes through ssh.
  const machines = (await askPodman(["machine", "inspect"], "Machines", env)).map(({ ConnectionInfo }) =>
    ConnectionInfo
  );
  const local = os === "windows"
    ? machines.flatMap(({ PodmanPipe }) => PodmanPipe ? [pipe("podman", PodmanPipe.Path.split("\\").at(-1)!)] : [])
    : sockets("podman", machines.map(({ PodmanSocket }) => PodmanSocket?.Path));
  return [...local, ...await connections(env, ({ Default }) => Default === true)];
}

async function connections(env: Environment, wanted: (one: Shaped<"Connections">[number]) => boolean) {
  const all = await askPodman(["system", "connection", "list", "--format", "json"], "Connections", env);
  return all.filter(wanted).map(({ Name, URI, Identity }): Endpoint => (
    { engine: "podman", address: URI, namedBy: `the Podman connection ${Name}`, identity: Identity ?? undefined }
  ));
}

/** Where these are stored has changed between versions, but the commands have not. */
async function askPodman<Name extends "Machines" | "Connections">(
  args: readonly string[],
  shape: Name,
  env: Environment,
): Promise<Shaped<Name>[number][]> {
  try {
    const signal = AbortSignal.timeout(CLIENT_TIMEOUT_MS);
    return await parseAs(shape, await outputOf(["podman", ...args], env, { signal }));
  } catch {
    return [];
  }
}

function sockets(engine: EngineName, paths: readonly (string | undefined)[]): Endpoint[] {
  return paths.filter(Boolean).map((path) => ({ engine, address: `unix://${path}` }));
}

function pipe(engine: EngineName, name: string): Endpoint {
  return { engine, address: `npipe:////./pipe/${name}` };
}
