/** All that runs beside one page's session: its documented containers, those of the config, and database servers. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Image } from "../../runtimes/runtime.ts";
import type { Refused } from "../judge/case.ts";
import type { RunContext } from "../machine/context.ts";
import { arrange } from "../machine/provision.ts";
import { type Database, ENGINE_PROGRAMS } from "../plan/services.ts";
import { Problem } from "../problem.ts";
import { archiveFiles } from "../repo/archive/tar.ts";
import type { Service } from "../repo/config/config.ts";
import type { Job } from "../session/evidence.ts";
import type { Session } from "../session/session.ts";
import type { Result, Shell } from "./box.ts";
import { compose } from "./compose.ts";
import { Containers } from "./containers.ts";
import { controlDatabases } from "./databases.ts";
import { docker } from "./docker.ts";
import DOCKER from "./guest/docker.sh" with { type: "text" };
import SYSTEMCTL from "./guest/systemctl.sh" with { type: "text" };
import { Relay, RELAY_PORT } from "./relay.ts";
import { Failure, portOf, Refusal, type Spec, variablesOf } from "./spec.ts";

/** Stands for the line that started a service of the config. */
const CONFIG_LINE = 0;
const ABANDON_MS = 10_000;

export interface Needs {
  /** The image for the relay, which needs Perl. Undefined where there are no containers. */
  readonly image?: Image;
  readonly configured: Readonly<Record<string, Service>>;
  readonly databases: readonly Database[];
}

export class Services {
  readonly #containers: Containers;
  #relay?: Relay;
  #isPaused = true;
  /** What `resume` starts. */
  #waiting: { spec: Spec; line: number }[];
  #line = { number: 0, stop: new AbortController() };
  #refusal?: Refused;
  #command?: Promise<Result>;

  constructor(private readonly session: Session, private readonly run: RunContext, private readonly needs: Needs) {
    this.#containers = new Containers(session, run, (port) => this.#relay!.forward(port));
    this.#waiting = Object.entries(needs.configured).map(([name, service]) => ({
      spec: specOf(name, service),
      line: CONFIG_LINE,
    }));
  }

  /** Also after the session has moved to another sandbox, where the containers start afresh. */
  async resume(): Promise<void> {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    const { session, needs: { image, databases } } = this;
    const programs = [
      ...image ? ENGINE_PROGRAMS.map((name) => [name, DOCKER]) : [],
      ...databases.length > 0 ? [["systemctl", SYSTEMCTL], ["service", SYSTEMCTL]] : [],
    ];
    await session.put(
      session.folders.scratch,
      archiveFiles(programs.map(([name, contents]) => ({ path: `bin/${name}`, contents, mode: 0o755 }))),
    );
    await controlDatabases(session, databases, "start");
    if (!image) return;
    await arrange(session, `export KIBBLE_RELAY_PORT=${RELAY_PORT}`);
    this.#relay = await Relay.open(
      this.run,
      image,
      session.shareNetwork()!,
      (words, shell) => this.#command = this.#carryOut(words, shell),
    );
    for (const { spec, line } of this.#waiting.splice(0)) await this.#start(spec, line);
  }

  /** Starts one more service of the config, and throws unless it becomes ready. */
  add(name: string, service: Service): Promise<void> {
    return this.#start(specOf(name, service), CONFIG_LINE);
  }

  async #start(spec: Spec, line: number): Promise<void> {
    const shell: Shell = async (script) => (await this.session.ask(script)).stdout;
    const caller = { line, shell, signal: AbortSignal.timeout(this.run.options.installTimeoutSeconds * 1000) };
    const trouble = await this.#containers.start(spec, caller)
      .then((container) => this.#containers.ready(container, caller))
      .then(
        ({ isReady, stdout, stderr }) => !isReady && `its log ends: ${(stdout + stderr).trim().slice(-300)}`,
        (error) => error.message,
      );
    if (trouble && line === CONFIG_LINE) {
      const message = `The service ${spec.names[0]} did not become ready: ${trouble}; correct it in .kibble.yml`;
      throw new Problem("bad-config", message, { doc: ".kibble.yml" });
    }
  }

  /** Before the session moves to another sandbox. */
  async pause(): Promise<void> {
    this.#waiting = this.#containers.all.map(({ spec, line }) => ({ spec, line }));
    await controlDatabases(this.session, this.needs.databases, "stop");
    await this.close();
  }

  async close(): Promise<void> {
    this.#isPaused = true;
    await Promise.all(this.#containers.all.splice(0).map(({ box }) => box.sandbox.remove()));
    await this.#relay?.close();
  }

  /** Runs a line, and says why a container command of it was not carried out, if one was not. */
  async during<Value>(line: number, work: () => Promise<Value>): Promise<[Value, Refused | undefined]> {
    this.#refusal = undefined;
    this.#line = { number: line, stop: new AbortController() };
    const value = await work();
    return [value, this.#refusal];
  }

  /** Ends what a line that ran out of time was waiting for, so that the next command does not get its result. */
  async abandonLine(): Promise<void> {
    this.#line.stop.abort();
    await Promise.race([this.#command, sleep(ABANDON_MS, undefined, { ref: false })]);
  }

  /** Each container as a job. Their ids are below zero, to differ from the shell's. */
  jobs(): Promise<(Job & { line: number })[]> {
    return Promise.all(this.#containers.all.map(async ({ spec, line, look }, index) => {
      const { code, stdout, stderr } = await look();
      const ports = code === undefined ? spec.ports.map(({ published }) => published) : [];
      return { id: -1 - index, line, running: code === undefined, code, ports, log: (stdout + stderr).slice(-16384) };
    }));
  }

  stopJob(id: number): Promise<void> {
    return this.#containers.remove(this.#containers.all[-1 - id]);
  }

  async #carryOut([program, ...words]: readonly string[], shell: Shell): Promise<Result> {
    const { number: line, stop: { signal } } = this.#line;
    try {
      const env = variablesOf((await shell("env -0")).split("\0"), {});
      const call = { line, shell, signal, env, containers: this.#containers };
      if (program.endsWith("-compose")) return await compose(words, call);
      return await (words[0] === "compose" ? compose(words.slice(1), call) : docker(words, call));
    } catch (error) {
      const { message } = error as Error;
      // Only a Failure is the docs' doing.
      if (!(error instanceof Failure) && line === this.#line.number) {
        this.#refusal ??= error instanceof Refusal ? error.skip : { reason: "unverified", detail: message };
      }
      return { code: 1, stdout: "", stderr: `${message}\n` };
    }
  }
}

function specOf(name: string, { image, env, ports, ready }: Service): Spec {
  const health = ready ? ["/bin/sh", "-c", ready] : undefined;
  return { image, env, names: [name], ports: ports.map(portOf), mounts: [], health };
}
