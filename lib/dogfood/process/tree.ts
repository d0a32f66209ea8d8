import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

interface Kin {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Ends a process, its descendants and the groups that they lead. A browser leads its own, so one group is not enough. */
export function endTree(root: number): void {
  if (Deno.build.os === "windows") return void spawnSync("taskkill", ["/PID", String(root), "/T", "/F"]);
  const tree = new Set<number>();
  // Each is stopped as it is found, so that none can start another unseen.
  for (let found = [root]; found.length > 0;) {
    for (const pid of found) {
      tree.add(pid);
      send(pid, "SIGSTOP");
    }
    found = processes().filter(({ pid, parent, group }) => !tree.has(pid) && (tree.has(parent) || tree.has(group)))
      .map(({ pid }) => pid);
  }
  for (const pid of tree) send(pid, "SIGKILL");
}

function send(pid: number, signal: Deno.Signal): void {
  try {
    Deno.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

function processes(): Kin[] {
  if (Deno.build.os === "linux") return readdirSync("/proc").filter((name) => /^\d+$/.test(name)).flatMap(fromProc);
  const { stdout } = spawnSync("/bin/ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="], { encoding: "utf8" });
  return stdout.trim().split("\n").map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid, parent, group]) => ({ pid, parent, group }));
}

function fromProc(pid: string): Kin[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ").map(Number);
    return [{ pid: Number(pid), parent, group }];
  } catch {
    return [];
  }
}
