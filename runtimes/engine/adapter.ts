import type { Adapter, Environment } from "../adapter.ts";
import { ALL_LIMITS, containerGuarantees, type Limits, RUN_LABEL } from "../container.ts";
import { isAbandoned, newRunId } from "../owner.ts";
import { ensureImage } from "../pull.ts";
import { Snapshots } from "../snapshots.ts";
import { EngineBox, removeContainer } from "./box.ts";
import { Client } from "./client.ts";
import { dialer, type Endpoint, shown } from "./dial.ts";
import { EngineImages } from "./images.ts";
import type { ImageConfig } from "../runtime.ts";

/** Podman or Docker, over a socket. It is named for what answers, since Podman often stands behind Docker's socket. */
export async function connectEngine(endpoint: Endpoint, env: Environment): Promise<Adapter> {
  const client = await Client.connect(await dialer(endpoint, env));
  const { version, limits } = client.isPodman ? describePodman(client) : await describeDocker(client);
  const images = new EngineImages(client, env);
  const runId = newRunId();
  const snapshots = new Snapshots(images, runId);
  return {
    name: client.isPodman ? "podman" : "docker",
    endpoint: shown(endpoint),
    version,
    guarantees: containerGuarantees(client.isPodman ? "Podman" : "Docker", limits),
    ensureImage: (request) => ensureImage(images, request),
    configOf: async ({ id }) => (await client.call<{ Config: ImageConfig }>("GET", `/images/${id}/json`)).Config,
    box: (from, network, beside) =>
      new EngineBox(client, { runId, image: from.id, network, beside, snapshots }, limits),
    keptSnapshots: snapshots.keptSnapshots,
    discard: snapshots.discard,
    async sweep() {
      const query = { all: "1", filters: JSON.stringify({ label: [RUN_LABEL] }) };
      type Listed = { Id: string; Labels: Record<string, string> };
      const containers = await client.call<Listed[]>("GET", "/containers/json", { query }).catch(() => []);
      const left = containers.filter(({ Labels }) => isAbandoned(Labels[RUN_LABEL]));
      await Promise.allSettled(left.map(({ Id }) => removeContainer(client, Id)));
      await snapshots.sweep();
    },
    close: snapshots.close,
  };
}

interface Description {
  readonly version: string;
  readonly limits: Promise<Limits>;
}

async function describeDocker(client: Client): Promise<Description> {
  type Info = { ServerVersion: string; OSType: string; MemoryLimit: boolean; PidsLimit: boolean };
  const info = await client.call<Info>("GET", "/info");
  if (info.OSType !== "linux") throw new Error(`it runs ${info.OSType} containers, and kibble needs Linux ones`);
  return {
    version: info.ServerVersion,
    limits: Promise.resolve({ memory: info.MemoryLimit, processes: info.PidsLimit }),
  };
}

/**
 * Podman's Docker-style answer describes the machine's cgroups, not what its user may do with them. Either answer takes
 * longer than a container's start, so the run does not wait for it.
 */
function describePodman(client: Client): Description {
  interface Host {
    cgroupVersion: string;
    cgroupManager: string;
    cgroupControllers: string[] | null;
    security: { rootless: boolean };
  }
  const limits = client.podmanInfo<{ host: Host }>().then(({ host }) => {
    // Without root, only systemd can hand cgroups to a user, and only those of version 2.
    const isDenied = host.security.rootless && (host.cgroupVersion === "v1" || host.cgroupManager === "cgroupfs");
    const controllers = isDenied ? [] : host.cgroupControllers ?? [];
    return { memory: controllers.includes("memory"), processes: controllers.includes("pids") };
  });
  return { version: client.podmanVersion!, limits: limits.catch(() => ALL_LIMITS) };
}
