import { doneCommand } from "./hooks.ts";
import type { Link } from "./protocol/link.ts";
import type { Pipes } from "./protocol/pipes.ts";
import type { Listener, Process, Processes } from "./processes.ts";
import type { Recording } from "./protocol/recording.ts";
import type { Shell } from "./shell.ts";
import { word } from "./protocol/wire.ts";

/** How long a signal gets to work before a harsher one follows. */
const SIGNAL_MS = 400;
const KILL_ROUNDS = 5;
/** A job that floods a pipe can push the line's end mark out of it. */
const FLOODED_MARK_MS = 2000;
const MARK_MS = 5000;

/** One line or script on its way through the shell, and the means to act on it. */
export class Execution {
  readonly id: number;
  readonly #began = performance.now();
  /** The process whose status is the job's. */
  #leader: number | undefined;
  #replacedShell = false;

  constructor(
    private readonly link: Link,
    private readonly table: Processes,
    readonly shell: Shell,
    readonly recording: Recording,
    readonly pipes: Pipes,
  ) {
    this.id = link.listen((frame) => {
      recording.accept(frame);
      shell.accept(frame);
    });
  }

  /** Takes the pipes over, and gives the supervisor's command that readies them. */
  connect(): string {
    return this.pipes.connect((frame) => {
      if (frame.kind !== "opened") return this.recording.accept(frame);
      const [startTime, pid] = frame.payload.split(" ").map(Number);
      this.table.began({ line: this.id, startTime, pid });
    });
  }

  get milliseconds(): number {
    return performance.now() - this.#began;
  }

  get code(): number | undefined {
    return this.shell.codeOf(this.id);
  }

  get ended(): boolean {
    return this.code !== undefined || this.recording.syntaxError !== undefined;
  }

  /** The line is `exec server`, and the shell's process is now that server. */
  get replacedShell(): boolean {
    return this.#replacedShell;
  }

  /** As of the last `look`. */
  get processes(): Process[] {
    return this.table.of(this.id);
  }

  /** Waits for the line to end or the condition to hold. */
  wait(milliseconds: number, condition: () => boolean = () => this.ended): Promise<boolean> {
    return this.link.until(condition, milliseconds);
  }

  look(): Promise<void> {
    return this.table.refresh(this.#replacedShell ? 0 : this.shell.pid);
  }

  listeners(): Promise<Listener[]> {
    const pids = this.processes.map(({ pid }) => pid);
    return this.table.listeners(this.ended ? pids : [...pids, this.shell.pid]);
  }

  /** As of the last `listeners`. */
  get watchesFiles(): boolean {
    return this.table.watchers.some((pid) => this.inForeground(pid));
  }

  /** The children that the shell is waiting for. */
  foreground(): Process[] {
    const { background } = this.recording;
    const groups = new Set(background.map((pid) => this.table.get(pid)?.group ?? pid));
    return this.processes.filter(({ parent, group }) => parent === this.shell.pid && !groups.has(group));
  }

  /** Whether this is the shell itself, a child that it waits for, or a descendant of such a child. */
  inForeground(pid: number): boolean {
    let process = this.table.get(pid);
    while (process && process.parent !== this.shell.pid) process = this.table.get(process.parent);
    return pid === this.shell.pid || (process !== undefined && this.foreground().includes(process));
  }

  /** Frees the shell as Ctrl-Z and `bg` would, dropping the rest of the line. Says whether that worked. */
  async moveToBackground(listeners: readonly Listener[]): Promise<boolean> {
    if (listeners.some(({ pid }) => pid === this.shell.pid)) {
      this.table.assign(this.shell.pid, this.id);
      return this.#replacedShell = true;
    }
    const pids = this.foreground().map(({ pid }) => pid);
    if (pids.length === 0) {
      await this.#interruptShell();
      return this.ended;
    }
    this.table.signal("STOP", pids);
    const freed = await this.wait(2 * SIGNAL_MS);
    if (freed) this.shell.tell("\\builtin bg >/dev/null");
    this.table.signal("CONT", pids);
    this.#leader = pids.at(-1);
    return freed;
  }

  /** Ends the line and all that it started. Older jobs are left alone, and so is the shell unless it will not answer. */
  async stop(): Promise<void> {
    await this.look();
    if (!this.ended) await this.#interruptShell(this.processes);
    for (let round = 0; round < KILL_ROUNDS; round++) {
      await this.look();
      if (this.ended && this.processes.length === 0) return;
      this.table.signal("KILL", this.processes.map(({ pid }) => pid));
      if (!this.ended) await this.#interruptShell();
    }
    if (this.ended) return;
    this.table.signal("KILL", [this.shell.pid]);
    // The line may also have killed the process that reports the shell's death.
    if (!await this.wait(MARK_MS)) this.shell.exitCode = 137;
    await this.look();
    this.table.signal("KILL", this.processes.map(({ pid }) => pid));
  }

  /** Waits for the last of the line's output, after the supervisor has run `first`. Its pipes stay open if they can. */
  async finish(first = ":"): Promise<void> {
    const { recording, pipes } = this;
    const shell = this.#replacedShell ? 0 : this.shell.pid;
    const isIdle = await this.table.isIdleAfter(`${first}; end_line ${word(recording.mark)}`, shell);
    const hasArrived = isIdle && await this.wait(MARK_MS, () => recording.complete || pipes.isSliced);
    if (!hasArrived || pipes.isWorn) pipes.close();
    await this.wait(this.processes.length > 0 ? FLOODED_MARK_MS : MARK_MS, () => recording.complete);
    this.shell.note(recording.jobChanges(), this.id);
  }

  /** The status of what the line left running, once that has ended. */
  async jobCode(): Promise<number | undefined> {
    if (this.#replacedShell) return this.shell.exitCode;
    const pid = this.#leader ?? this.recording.background.at(-1);
    return pid === undefined ? undefined : await this.shell.statusOf(this.id, pid);
  }

  async #interruptShell(others: readonly Process[] = []): Promise<void> {
    this.recording.interrupted = true;
    this.table.signal("INT", [this.shell.pid, ...others.map(({ pid }) => pid)]);
    // The interrupt may have landed on the report of the line's end.
    if (!await this.wait(SIGNAL_MS)) this.shell.tell(`\n${doneCommand(this.id)}`);
  }
}
