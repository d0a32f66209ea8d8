import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Box, Channel, Outcome, SideOptions } from "../adapter.ts";
import {
  ALL_LIMITS,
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
import { TextCollector } from "../streams.ts";
import { type Client, isMissing, Refusal, writableOf } from "./client.ts";
import { decodeFrames } from "./frames.ts";

const REMOVAL_TIMEOUT_MS = 30_000;

export class EngineBox implements Box {
  readonly folders = FOLDERS;
  readonly #destroyed = new AbortController();
  #launched?: Promise<Channel>;
  #id = "";

  constructor(
    private readonly client: Client,
    private readonly spec: ContainerSpec,
    private readonly limits: Promise<Limits>,
  ) {}

  get name(): string {
    return this.#id;
  }

  launch(command: readonly string[]): Promise<Channel> {
    return this.#launched = this.#launch(command);
  }

  /** Until the engine has said which limits it can enforce, all are asked for. */
  async #launch(command: readonly string[]): Promise<Channel> {
    const asked = await Promise.race([this.limits, ALL_LIMITS]);
    try {
      return await this.#launchWith(asked, command);
    } catch (error) {
      const possible = await this.limits;
      if (possible.memory === asked.memory && possible.processes === asked.processes) throw error;
      if (this.#id) await removeContainer(this.client, this.#id);
      return await this.#launchWith(possible, command);
    }
  }

  async #launchWith(limits: Limits, command: readonly string[]): Promise<Channel> {
    const json = configuration(this.spec, limits, command);
    this.#id = (await this.client.call<{ Id: string }>("POST", "/containers/create", { json })).Id;
    // Unless it is told that no keys detach, Podman holds back a Ctrl-P in the input.
    const query = { stream: "1", stdin: "1", stdout: "1", stderr: "1", detachKeys: "" };
    const socket = await this.#hijack(`/containers/${this.#id}/attach`, { query });
    await this.client.call("POST", `/containers/${this.#id}/start`);
    return { input: writableOf(socket), output: ReadableStream.from(this.#output(socket)) };
  }

  async *#output(socket: Duplex): AsyncGenerator<Uint8Array> {
    for await (const { stream, bytes } of decodeFrames(socket)) {
      if (stream === "engine") throw new Error(new TextDecoder().decode(bytes));
      yield bytes;
    }
    // The end of a container and the death of its engine look alike from here.
    await this.client.ping();
  }

  /** The connection lasts no longer than the box. */
  async #hijack(path: string, call: Parameters<Client["hijack"]>[1]): Promise<Duplex> {
    const { signal } = this.#destroyed;
    const socket = await this.client.hijack(path, { ...call, signal });
    const cut = () => socket.destroy();
    signal.addEventListener("abort", cut);
    return socket.once("close", () => signal.removeEventListener("abort", cut));
  }

  async side(command: readonly string[], { stdin }: SideOptions = {}): Promise<Outcome> {
    const { signal } = this.#destroyed;
    const streams = { AttachStdin: Boolean(stdin), AttachStdout: true, AttachStderr: true };
    const json = { Cmd: command, ...streams };
    const { Id } = await this.client.call<{ Id: string }>("POST", `/containers/${this.#id}/exec`, { json, signal });
    const socket = await this.#hijack(`/exec/${Id}/start`, { json: { Detach: false, Tty: false } });
    stdin?.pipeTo(writableOf(socket)).catch(ignore);
    const [stdout, stderr] = [new TextCollector(), new TextCollector()];
    for await (const { stream, bytes } of decodeFrames(socket)) (stream === "stdout" ? stdout : stderr).add(bytes);
    const { ExitCode } = await this.client.call<{ ExitCode: number | null }>("GET", `/exec/${Id}/json`, { signal });
    return { code: ExitCode ?? 0, stdout: stdout.toString(), stderr: stderr.toString() };
  }

  upload(folder: string, tar: ReadableStream<Uint8Array>): Promise<void> {
    const { signal } = this.#destroyed;
    return this.client.call("PUT", `/containers/${this.#id}/archive`, { query: { path: folder }, tar, signal });
  }

  async snapshot(keepAs?: string): Promise<string> {
    // Pausing needs cgroups, which an engine that can enforce no limit lacks.
    const query = {
      container: this.#id,
      pause: String((await this.limits).processes),
      ...this.spec.snapshots.newName(keepAs),
    };
    return (await this.client.call<{ Id: string }>("POST", "/commit", { query, json: {} })).Id;
  }

  async destroy(): Promise<void> {
    this.#destroyed.abort();
    await this.#launched?.catch(ignore);
    if (this.#id) await removeContainer(this.client, this.#id);
  }
}

/** The engine may be removing it already, and refuses until that is done. */
export async function removeContainer(client: Client, id: string): Promise<void> {
  const signal = AbortSignal.timeout(REMOVAL_TIMEOUT_MS);
  while (true) {
    try {
      return await client.call("DELETE", `/containers/${id}`, { query: { force: "1", v: "1" }, signal });
    } catch (error) {
      if (isMissing(error)) return;
      if (!(error instanceof Refusal)) throw error;
      await sleep(10, undefined, { signal });
    }
  }
}

function configuration(spec: ContainerSpec, limits: Limits, command: readonly string[]) {
  return {
    Image: spec.image,
    Entrypoint: command.slice(0, 1),
    Cmd: command.slice(1),
    Labels: { [RUN_LABEL]: spec.runId },
    Healthcheck: { Test: ["NONE"] },
    AttachStdin: true,
    AttachStdout: true,
    AttachStderr: true,
    // With AutoRemove, these take the container away when kibble's connection drops, however kibble ended.
    OpenStdin: true,
    StdinOnce: true,
    StopSignal: "SIGKILL",
    StopTimeout: 0,
    HostConfig: {
      AutoRemove: true,
      NetworkMode: networkMode(spec),
      CapDrop: ["ALL"],
      CapAdd: CAPABILITIES,
      SecurityOpt: ["no-new-privileges"],
      LogConfig: { Type: "none" },
      ...limits.memory && { Memory: MEMORY_BYTES, MemorySwap: MEMORY_BYTES },
      ...limits.processes && { PidsLimit: PROCESSES },
    },
  };
}
