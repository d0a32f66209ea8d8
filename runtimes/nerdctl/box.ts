import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Box, Channel, Environment, Outcome, SideOptions } from "../adapter.ts";
import {
  CAPABILITIES,
  type ContainerSpec,
  FOLDERS,
  type Limits,
  MEMORY_BYTES,
  networkMode,
  PROCESSES,
  RUN_LABEL,
} from "../container.ts";
import { ignore } from "../failure.ts";
import { channelOf, outcomeOf, signalChild, spawn } from "../program.ts";
import { complaintIn, nerdctl } from "./cli.ts";
import { nameIn } from "./images.ts";

const REMOVAL_TRIES = 20;

/** One `nerdctl run` holds the container, and removes it when its input ends, even if kibble is gone by then. */
export class NerdctlBox implements Box {
  readonly folders = FOLDERS;
  readonly name: string;
  readonly #destroyed = new AbortController();
  #holder?: Deno.ChildProcess;

  constructor(
    private readonly spec: ContainerSpec,
    private readonly limits: Limits,
    private readonly env: Environment,
  ) {
    this.name = `kibble-${spec.runId}-${randomBytes(4).toString("hex")}`;
  }

  launch([program, ...args]: readonly string[]): Promise<Channel> {
    const { spec: { runId, image }, limits } = this;
    this.#holder = spawn([
      ...["nerdctl", "run", "--rm", "--interactive", "--pull=never", "--log-driver=none"],
      ...[`--name=${this.name}`, `--label=${RUN_LABEL}=${runId}`, `--network=${networkMode(this.spec)}`],
      ...["--security-opt=no-new-privileges", "--cap-drop=ALL", ...CAPABILITIES.map((name) => `--cap-add=${name}`)],
      ...limits.memory ? [`--memory=${MEMORY_BYTES}`, `--memory-swap=${MEMORY_BYTES}`] : [],
      ...limits.processes ? [`--pids-limit=${PROCESSES}`] : [],
      ...[`--entrypoint=${program}`, nameIn(image), ...args],
    ], this.env);
    return Promise.resolve(channelOf(this.#holder, (stderr) => this.#explained(complaintIn(stderr))));
  }

  /** Before 2.0.4, a container with no network has no resolv.conf for another to share. */
  #explained(complaint: string): string {
    return this.spec.beside && complaint.includes("resolv.conf: no such file")
      ? "containers beside a session with no network need nerdctl 2.0.4 or later"
      : complaint;
  }

  async side(command: readonly string[], { stdin, asRoot }: SideOptions = {}): Promise<Outcome> {
    const flags = [...stdin ? ["--interactive"] : [], ...asRoot ? ["--user=0:0"] : []];
    const greeting = stdin ? ["/bin/sh", "-c", 'echo; exec "$@"', "kibble"] : [];
    const { signal } = this.#destroyed;
    const child = spawn(["nerdctl", "exec", ...flags, this.name, ...greeting, ...command], this.env, { signal });
    // nerdctl loses an end of input that comes before the command has started, so wait to hear that it has.
    if (stdin) { for await (const _greeting of child.stdout.values({ preventCancel: true })) break; }
    const outcome = await outcomeOf(child, stdin);
    // nerdctl exits with 1 both for the command's failure and for its own.
    const complaint = outcome.code === 0 ? "" : complaintIn(outcome.stderr);
    if (complaint && !complaint.startsWith("exec failed with exit code")) throw new Error(complaint);
    signal.throwIfAborted();
    return { ...outcome, stderr: outcome.stderr.replace(/^time=.*$/gm, "") };
  }

  async snapshot(keepAs?: string): Promise<string> {
    const { repo, tag } = this.spec.snapshots.newName(keepAs);
    const name = `${repo}:${tag}`;
    const id = await nerdctl(["commit", `--pause=${this.limits.processes}`, this.name, name], this.env);
    return `${name} ${id.trim()}`;
  }

  async destroy(): Promise<void> {
    this.#destroyed.abort();
    if (!this.#holder) return;
    const ended = this.#holder.status.then(() => true);
    // The container may not exist yet, and the holder may be stuck on output that nobody reads.
    for (let tries = 0; tries < REMOVAL_TRIES; tries++) {
      await nerdctl(["kill", this.name], this.env).catch(ignore);
      if (await Promise.race([ended, sleep(250, false)])) break;
    }
    signalChild(this.#holder, "SIGKILL");
    await nerdctl(["rm", "--force", "--volumes", this.name], this.env);
  }
}
