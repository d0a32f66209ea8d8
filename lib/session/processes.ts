import type { Link } from "./protocol/link.ts";
import type { Frame } from "./protocol/wire.ts";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Both in clock ticks. */
  readonly startTime: number;
  readonly cpuTime: number;
}

export interface Listener {
  readonly port: number;
  readonly pid: number;
}

/** A place in the order of process creation, taken as a line begins. */
interface Beginning {
  readonly line: number;
  readonly startTime: number;
  readonly pid: number;
}

/** The session's living processes, and the line that each came from. */
export class Processes {
  readonly #beginnings: Beginning[] = [];
  /** By process group, which an orphan keeps. */
  #groupOwners = new Map<number, number | undefined>();
  #owners = new Map<number, number | undefined>();
  #all = new Map<number, Process>();
  readonly #socketHolders = new Map<number, number | undefined>();
  /** Those that had asked the kernel to tell them of changes to files, as of the last `listeners`. */
  watchers: readonly number[] = [];

  /** `privateNetwork` says that every listening port is the session's. */
  constructor(private readonly link: Link, private readonly privateNetwork: boolean) {}

  began(beginning: Beginning): void {
    if (this.#beginnings.at(-1)?.line !== beginning.line) this.#beginnings.push(beginning);
  }

  /** Counts a process as a line's although it is older: the shell, once `exec` has replaced it. */
  assign(pid: number, line: number): void {
    this.#owners.set(pid, line);
  }

  /** Looks again. */
  async refresh(shell: number): Promise<void> {
    this.#take(await this.link.request("list_processes"), shell);
  }

  /** Looks again after the supervisor has run `first`. True if only the shell lives, which saves listing anything. */
  async isIdleAfter(first: string, shell: number): Promise<boolean> {
    const frames = await this.link.request(`${first}; is_idle ${shell} || { frame busy $request; list_processes; }`);
    this.#take(frames, shell);
    return frames[0].kind !== "busy";
  }

  #take(frames: readonly Frame[], shell: number): void {
    const rows = table(frames, "process");
    this.#all = new Map(rows.map(([pid, parent, group, startTime, cpuTime]) => {
      return [pid, { pid, parent, group, startTime, cpuTime }];
    }));
    const owners = new Map<number, number | undefined>();
    const ownerOf = (process: Process | undefined): number | undefined => {
      if (!process || process.pid === shell) return undefined;
      if (!owners.has(process.pid)) {
        const inherited = this.#owners.get(process.pid) ?? ownerOf(this.#all.get(process.parent));
        owners.set(process.pid, inherited ?? this.#groupOwners.get(process.group) ?? this.#lineAt(process));
      }
      return owners.get(process.pid);
    };
    const processes = [...this.#all.values()];
    processes.forEach(ownerOf);
    this.#owners = owners;
    // Command substitutions of every line share the shell's group.
    const grouped = processes.filter(({ group }) => group !== shell);
    this.#groupOwners = new Map(grouped.map(({ pid, group }) => [group, owners.get(pid)]));
  }

  get(pid: number): Process | undefined {
    return this.#all.get(pid);
  }

  areOnly(pid: number): boolean {
    return this.#all.size === 1 && this.#all.has(pid);
  }

  of(line: number): Process[] {
    return [...this.#all.values()].filter(({ pid }) => this.#owners.get(pid) === line);
  }

  /** The TCP ports that these processes listen on. */
  async listeners(pids: readonly number[]): Promise<Listener[]> {
    if (pids.length === 0) return [];
    const frames = await this.link.request(`list_sockets ${pids.join(" ")}`);
    this.watchers = table(frames, "watcher").map(([pid]) => pid);
    const holders = new Map(table(frames, "socket").map(([inode, pid]) => [inode, pid]));
    // Another user's descriptors cannot be read. A port that is new and has no visible holder is taken to be theirs.
    const opaque = this.privateNetwork ? table(frames, "opaque").at(0)?.[0] : undefined;
    return table(frames, "listener").flatMap(([inode, port]) => {
      if (!this.#socketHolders.has(inode)) this.#socketHolders.set(inode, opaque);
      const pid = holders.get(inode) ?? this.#socketHolders.get(inode);
      return pid !== undefined && pids.includes(pid) ? [{ port, pid }] : [];
    });
  }

  /** The supervisor refuses any pid that it has not itself listed as the session's. */
  signal(name: "INT" | "KILL" | "STOP" | "CONT", pids: readonly number[]): void {
    this.link.send(`signal ${name} ${pids.join(" ")}`);
  }

  #lineAt({ startTime, pid }: Process): number | undefined {
    return this.#beginnings.findLast((at) => at.startTime < startTime || (at.startTime === startTime && at.pid < pid))
      ?.line;
  }
}

export function portsOf(listeners: readonly Listener[]): number[] {
  return [...new Set(listeners.map(({ port }) => port))].sort((a, b) => a - b);
}

function table(frames: readonly Frame[], kind: string): number[][] {
  return frames.filter((frame) => frame.kind === kind).map(({ payload }) => payload.split(" ").map(Number));
}
