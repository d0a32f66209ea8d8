/** Everything a run makes is named after it, so that a later run can tell what a killed one left behind. */
import { createHash, randomBytes } from "node:crypto";
import { hostname } from "node:os";
import process from "node:process";

const RUN_ID = /\b([0-9a-f]{12})-(\d+)-[0-9a-f]{8}\b/;

export function newRunId(): string {
  return `${machineId()}-${Deno.pid}-${randomBytes(4).toString("hex")}`;
}

/** Whether a name holds the id of a run of this machine that has ended. Another machine's runs are never judged. */
export function isAbandoned(name: string): boolean {
  const [, machine, pid] = name.match(RUN_ID) ?? [];
  return machine === machineId() && !isAlive(Number(pid));
}

/** A process id means something only within one namespace, so CI jobs that share an engine count as machines apart. */
function machineId(): string {
  const facts = [
    hostname(),
    orEmpty(() => Deno.readTextFileSync("/etc/machine-id")),
    orEmpty(() => Deno.readLinkSync("/proc/self/ns/pid")),
  ];
  return createHash("sha256").update(facts.join("\n")).digest("hex").slice(0, 12);
}

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== "ESRCH";
  }
}
