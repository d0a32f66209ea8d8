/** What a container is given and how it is named, whichever engine runs it. */
import type { Guarantees } from "./runtime.ts";
import type { Snapshots } from "./snapshots.ts";

export const FOLDERS = { work: "/work", scratch: "/kibble" } as const;
export const MEMORY_BYTES = 4 * 1024 ** 3;
export const PROCESSES = 1024;
/** What apt and dpkg need, KILL so that a timeout can end another user's process, and port 80 under Podman. */
export const CAPABILITIES = [
  "CHOWN",
  "DAC_OVERRIDE",
  "FOWNER",
  "FSETID",
  "SETUID",
  "SETGID",
  "KILL",
  "NET_BIND_SERVICE",
] as const;

/** Its value is the run's id. */
export const RUN_LABEL = "kibble.run";

/** Which limits an engine can enforce on its machine. */
export interface Limits {
  readonly memory: boolean;
  readonly processes: boolean;
}

export const ALL_LIMITS: Limits = { memory: true, processes: true };

export interface ContainerSpec {
  readonly runId: string;
  readonly image: string;
  readonly network: boolean;
  readonly beside?: string;
  readonly snapshots: Snapshots;
}

export function networkMode({ network, beside }: ContainerSpec): string {
  return beside ? `container:${beside}` : network ? "bridge" : "none";
}

export function containerGuarantees(engine: string, limits: Promise<Limits>): Guarantees {
  const unenforced = limits.then(({ memory, processes }) =>
    [!memory && "memory to 4 GiB", !processes && `processes to ${PROCESSES}`].filter(Boolean).map((limit) =>
      `${engine} cannot limit a container's ${limit} here: that needs cgroups, and without root, delegated cgroups v2.`
    )
  );
  return { clean: true, network: "either", installs: true, unenforced };
}
