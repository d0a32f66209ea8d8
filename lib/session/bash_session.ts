import type { Folders, Image, Runtime, Sandbox } from "../../runtimes/runtime.ts";
import { RuntimeError } from "../../runtimes/runtime.ts";
import type { Evidence, Job } from "./evidence.ts";
import { Execution } from "./execution.ts";
import { childScript, lineCommand, lineUnder, scriptCommand, TERMINAL_LINE, typingLine } from "./hooks.ts";
import { Link } from "./protocol/link.ts";
import { Mark } from "./mark.ts";
import { Pipes } from "./protocol/pipes.ts";
import { leavesShellAlone, surelyParses } from "./plain_line.ts";
import { portsOf, Processes } from "./processes.ts";
import { Recording } from "./protocol/recording.ts";
import { type Answer, type RunOptions, type Session, type SessionOptions, TIMED_OUT } from "./session.ts";
import { Shell } from "./shell.ts";
import { unpackScript, wholeIfSmall } from "./protocol/small_tar.ts";
import { restoreScript, resumeScript, savedScript, stateFile } from "./state.ts";
import { END_LAST, PIPES, supervisorScript } from "./supervisor.ts";
import { watchJob, watchLine } from "./watch.ts";
import { word } from "./protocol/wire.ts";

/** Kept from each end of each stream. */
const LINE_BYTES = 32 * 1024;
const ANSWER_BYTES = 4 * 1024 * 1024;
/** `(server &)` starts a job without setting `$!`. */
const SUBSHELL_JOB = /&\s*\)/;

/** Takes a sandbox's calls in turn, and keeps a shell alive for them. */
export class BashSession implements Session {
  readonly folders: Folders;
  readonly #link: Link;
  readonly #processes: Processes;
  /** On the host, nothing but the supervisor ends the session's processes, and the rest are the user's. */
  readonly #sharesProcesses: boolean;
  readonly #jobs = new Map<Execution, { code?: number }>();
  readonly #abort = () => void this.close();
  #shell!: Shell;
  #shellReplaced = false;
  #lastCode = 0;
  /** The last line's. */
  #pipes: Pipes | undefined;
  #mark: Mark | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly sandbox: Sandbox,
    private readonly options: SessionOptions,
  ) {
    this.folders = sandbox.folders;
    this.#link = new Link(sandbox);
    this.#processes = new Processes(this.#link, runtime.guarantees.clean);
    this.#sharesProcesses = runtime.name === "host";
  }

  async start(): Promise<void> {
    this.options.signal?.addEventListener("abort", this.#abort);
    if (this.options.signal?.aborted) await this.close();
    this.#link.send(`eval ${word(supervisorScript(crypto.randomUUID(), !this.#sharesProcesses))}`);
    this.#shell = await Shell.start(this.#link, resumeScript(this.folders, this.options.secrets));
  }

  shareNetwork(): string | undefined {
    if (this.runtime.guarantees.clean) this.#link.send(END_LAST);
    return this.sandbox.name;
  }

  run(line: string, options: RunOptions): Promise<Evidence> {
    return this.#inTurn(async () => {
      const pipes = this.#pipes = this.#pipes?.areOpen ? this.#pipes : new Pipes(this.#link, LINE_BYTES, 0.4);
      const execution = this.#execution(new Recording(LINE_BYTES, options.readyLog), pipes);
      const { id, recording } = execution;
      // Outside a container the count of memory kills includes other programs'.
      const countKills = this.runtime.guarantees.clean ? `report_kills ${id}` : ":";
      const parses = surelyParses(line) ? ":" : `parses ${id} ${word(line)}`;
      this.#link.send(`${parses} && { ${countKills}; ${execution.connect()}; ${this.#launch(id, line, options)}; }`);
      const seen = await watchLine(execution, options);
      let end: Evidence["end"] = seen === "watching" ? "timeout" : seen;
      if (recording.syntaxError !== undefined) end = "unparsed";
      else await execution.finish(countKills);
      const spawned = recording.background.length > 0;
      const awaitsJob = options.background !== "never" && (spawned || SUBSHELL_JOB.test(line));
      if (end === "exited" && awaitsJob && !await watchJob(execution, options)) {
        await execution.stop();
        end = "timeout";
      }
      const isJob = end === "serving" || (end === "exited" && (spawned || execution.processes.length > 0));
      const ports = isJob ? portsOf(await execution.listeners()) : [];
      if (isJob) {
        this.#jobs.set(execution, {});
        pipes.close();
      } else {
        this.#link.forget(id);
        if (!pipes.areOpen) pipes.forget();
      }
      this.#shellReplaced = execution.replacedShell;
      this.#lastCode = { exited: execution.code ?? 0, serving: 0, timeout: TIMED_OUT, unparsed: 2 }[end];
      return {
        ...observations(execution, this.#lastCode, options),
        end,
        ports,
        ...(isJob && { job: id }),
        ...(seen === "watching" && { wasWatching: true }),
      };
    });
  }

  ask(script: string, timeoutSeconds = 60): Promise<Answer> {
    return this.#inTurn(async () => {
      // The supervisor holds one pair of pipes at a time.
      if (this.#pipes?.areOpen) this.#pipes.forget();
      const execution = this.#execution(new Recording(ANSWER_BYTES), new Pipes(this.#link, ANSWER_BYTES, 1));
      const { id, recording } = execution;
      this.#link.send(`${execution.connect()}; tell ${word(scriptCommand(id, script))}`);
      const end = await watchLine(execution, { timeoutSeconds, background: "never" });
      await execution.finish();
      execution.pipes.forget();
      this.#link.forget(id);
      const code = end === "timeout" ? TIMED_OUT : execution.code ?? 0;
      return { code, stdout: recording.stdout(), stderr: recording.stderr() };
    });
  }

  async put(folder: string, tar: ReadableStream<Uint8Array>): Promise<void> {
    this.#link.assertAlive();
    const whole = await wholeIfSmall(tar);
    if (whole instanceof ReadableStream) return await this.sandbox.put(folder, whole);
    // The engine needs no `tar` inside, and says what went wrong.
    const unpacked = this.runtime.guarantees.clean ? await this.#link.aside(unpackScript(folder, whole)) : undefined;
    if (unpacked === undefined) await this.sandbox.put(folder, ReadableStream.from([whole]));
  }

  jobs(): Promise<Job[]> {
    return this.#inTurn(async () => {
      const jobs: Job[] = [];
      if (this.#jobs.size > 0) await this.#processes.refresh(this.#shell.pid);
      for (const [execution, known] of this.#jobs) {
        const running = execution.processes.length > 0;
        if (!running && !("code" in known)) {
          await execution.wait(1000, () => execution.recording.closed);
          known.code = await execution.jobCode();
        }
        const ports = portsOf(await this.#processes.listeners(execution.processes.map(({ pid }) => pid)));
        jobs.push({ id: execution.id, running, ...known, ports, log: execution.recording.log() });
      }
      return jobs;
    });
  }

  stopJob(id: number): Promise<void> {
    return this.#inTurn(async () => {
      const execution = this.#jobs.keys().find((job) => job.id === id);
      if (!execution) return;
      this.#jobs.delete(execution);
      for (const signal of ["INT", "KILL"]) {
        await execution.look();
        this.#processes.signal(signal as "INT" | "KILL", execution.processes.map(({ pid }) => pid));
        await execution.wait(1500, () => execution.recording.closed);
      }
    });
  }

  snapshot(keepAs?: string): Promise<Image> {
    return this.#inTurn(async () => {
      const script = savedScript(this.#shell.state, this.options.secrets);
      const save = `printf %s ${word(script)} >${word(stateFile(this.folders))} && frame saved $request`;
      if ((await this.#link.request(save))[0].kind !== "saved") {
        throw new RuntimeError("Cannot save the shell's state in the sandbox; free some disk space, and run again");
      }
      return await this.sandbox.snapshot(keepAs);
    });
  }

  mark(): Promise<void> {
    return this.#inTurn(async () => {
      // Outside a container the files are the host's, and a new sandbox costs little.
      if (this.runtime.guarantees.clean) this.#mark = await Mark.take(this.#link, this.folders, this.#shell.state);
    });
  }

  canRewind(): boolean {
    return this.#mark !== undefined && this.#jobs.size === 0 && !this.#closing;
  }

  rewind(): Promise<boolean> {
    return this.#inTurn(async () => {
      if (!this.canRewind()) return false;
      await this.#processes.refresh(this.#shell.pid);
      if (!this.#processes.areOnly(this.#shell.pid)) return false;
      this.#pipes?.forget();
      await this.#shell.kill();
      if (!await this.#mark!.restoreFiles()) return false;
      this.#shell = await Shell.start(this.#link, restoreScript(this.#mark!.state));
      this.#lastCode = 0;
      return true;
    });
  }

  close(): Promise<void> {
    return this.#closing ??= (async () => {
      this.options.signal?.removeEventListener("abort", this.#abort);
      if (this.#sharesProcesses) await this.#link.hangUp(2000);
      this.#link.fail("The session was closed before its work was done");
      await this.sandbox.remove();
    })();
  }

  /** Calls take turns, and each finds a living shell. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(async () => {
      this.#link.assertAlive();
      if (this.#shell.exitCode !== undefined || this.#shellReplaced) {
        this.#shellReplaced = false;
        this.#shell = await Shell.start(this.#link, restoreScript(this.#shell.state));
      }
      return await work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  #execution(recording: Recording, pipes: Pipes): Execution {
    return new Execution(this.#link, this.#processes, this.#shell, recording, pipes);
  }

  /** The supervisor's commands that give a line its input and hand it to the shell. */
  #launch(id: number, line: string, { stdin, terminal = false, under, answers }: RunOptions): string {
    const script = (terminal || under) && childScript(restoreScript(this.#shell.state), line, this.#lastCode, terminal);
    const listsState = !leavesShellAlone(line, this.#shell.state);
    const circumstances = { lastCode: this.#lastCode, hasStdin: Boolean(stdin), listsState };
    return [
      ...(stdin ? [`feed ${PIPES.stdin} ${word(stdin)}`] : []),
      ...(script ? [`feed ${PIPES.script} ${word(script)}`] : []),
      `tell ${
        word(
          lineCommand(
            id,
            terminal ? answers ? typingLine(answers) : TERMINAL_LINE : under ? lineUnder(under) : line,
            circumstances,
          ),
        )
      }`,
    ].join("; ");
  }
}

function observations(execution: Execution, code: number, options: RunOptions): Omit<Evidence, "end" | "ports"> {
  const { recording } = execution;
  const { failures, pipelines, syntaxError } = recording;
  const plain = (text: string) => options.terminal ? text.replaceAll("\r\n", "\n") : text;
  return {
    code,
    stdout: plain(recording.stdout()),
    stderr: syntaxError ?? recording.stderr(),
    output: syntaxError ?? plain(recording.output()),
    truncated: recording.truncated,
    seconds: execution.milliseconds / 1000,
    failures: [...failures],
    statuses: [...recording.statuses],
    pipelines: [...pipelines],
    notFound: [...recording.notFound],
    outOfMemory: recording.sawMemoryKill && (code !== 0 || failures.length + pipelines.length > 0),
    cwd: execution.shell.state.cwd,
  };
}
