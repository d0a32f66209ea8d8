import { doneCommand, HOOKS, statusCommand } from "./hooks.ts";
import type { Link } from "./protocol/link.ts";
import { type JobChange, jobChanges } from "./protocol/notices.ts";
import type { State } from "./state.ts";
import { type Frame, word } from "./protocol/wire.ts";

/** One interactive bash process in the sandbox. */
export class Shell {
  pid = 0;
  /** Set once it has ended. */
  exitCode: number | undefined;
  /** As of the last line that it finished. */
  state: State = { cwd: "", variables: "", definitions: "" };
  #listing: Partial<State> = {};
  /** By bash's job number: the lines that run in the background and have not ended. */
  readonly #moved = new Map<number, number>();
  readonly #movedCodes = new Map<number, number | undefined>();
  #done = { id: 0, code: 0 };

  private constructor(private readonly link: Link) {}

  /** Starts a shell and runs the script in it, in one round trip. */
  static async start(link: Link, script: string): Promise<Shell> {
    const shell = new Shell(link);
    const id = link.listen((frame) => shell.accept(frame));
    link.send(`start_shell ${id}`);
    // The hooks are read before the script, so that none of its aliases can reach into them.
    const hello = `printf '\\0pid ${id} %s\\n' $$`;
    const hooks = `\\builtin shopt -u expand_aliases; \\builtin eval -- ${
      word(HOOKS)
    }; \\builtin shopt -s expand_aliases`;
    shell.tell(`${hello}; eval -- ${word(script)} </dev/null >/dev/null\n${hooks}\n${doneCommand(id)}`);
    await link.expect(() => shell.codeOf(id) !== undefined);
    if (shell.exitCode === undefined) return shell;
    throw link.fail(
      `Cannot start bash in the sandbox (status ${shell.exitCode}); it needs bash 4.4 or later, on Linux`,
    );
  }

  tell(command: string): void {
    this.link.send(`tell ${word(command)}`);
  }

  /** As the end of its sandbox would, with no exit trap run. The supervisor must have listed it. */
  async kill(): Promise<void> {
    this.link.send(`signal KILL ${this.pid}`);
    await this.link.expect(() => this.exitCode !== undefined);
  }

  /** The status of the command with this id, once it or the shell has ended. */
  codeOf(id: number): number | undefined {
    return this.#done.id === id ? this.#done.code : this.exitCode;
  }

  accept({ kind, id, payload }: Frame): void {
    if (kind === "pid") this.pid = Number(payload);
    else if (kind === "died") this.exitCode = Number(payload);
    else if (kind === "listing") {
      this.note(jobChanges(this.link.takeLoose() ?? ""));
      this.#listing = {};
    } else if (kind === "cwd") this.#listing = { cwd: this.link.takeLoose()?.slice(0, -1) || this.state.cwd };
    else if (kind === "variables" || kind === "definitions") {
      this.#listing = { ...this.#listing, [kind]: this.link.takeLoose() ?? this.state[kind] };
    } else if (kind === "done" && id > this.#done.id) {
      this.state = { ...this.state, ...this.#listing };
      this.#done = { id, code: Number(payload) };
    }
  }

  /** Bash keeps no status for a job that began in the foreground, or after `wait`, so its notices are the only record. */
  note(changes: readonly JobChange[], line?: number): void {
    for (const { job, began, code } of changes) {
      const moved = this.#moved.get(job);
      if (began && line !== undefined) this.#moved.set(job, line);
      if (began || moved === undefined) continue;
      this.#movedCodes.set(moved, code);
      this.#moved.delete(job);
    }
  }

  /** How a line's child ended, if the shell can still tell. */
  async statusOf(line: number, pid: number): Promise<number | undefined> {
    const code = this.exitCode === undefined ? await this.#waitFor(pid) : undefined;
    return code ?? this.#movedCodes.get(line);
  }

  async #waitFor(pid: number): Promise<number | undefined> {
    const id = this.link.listen((frame) => this.accept(frame));
    this.tell(statusCommand(id, pid));
    await this.link.expect(() => this.codeOf(id) !== undefined);
    this.link.forget(id);
    return this.exitCode !== undefined || this.link.takeLoose()?.includes("not a child") ? undefined : this.codeOf(id);
  }
}
