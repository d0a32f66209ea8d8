import { setTimeout as sleep } from "node:timers/promises";
import { openRuntime } from "../../runtimes/mod.ts";
import { type Image, type Runtime, RuntimeError } from "../../runtimes/runtime.ts";
import { maskedSession } from "../secrets/mask.ts";
import { withDeadlines } from "../session/deadline.ts";
import { openSession } from "../session/open.ts";
import type { Session } from "../session/session.ts";
import { SnapshotCache } from "./cache/snapshots.ts";
import type { CheckOptions } from "./options.ts";
import { Phases } from "./phases.ts";

const HURRIED_CLEAN_UP_MS = 4000;

/** The two calls through which a run reaches sandboxes. Tests put recordings behind them. */
export interface Backend {
  readonly openRuntime: typeof openRuntime;
  readonly openSession: typeof openSession;
}

export const REAL_BACKEND: Backend = { openRuntime, openSession };

/** One run's use of a runtime: opening it, its sessions and kept snapshots, and cleaning up. */
export class Engine {
  readonly phases = new Phases();
  /** Set once a runtime has answered. */
  opened?: Runtime;
  #runtime?: Promise<Runtime>;
  #snapshotCache?: SnapshotCache;
  /** Settles when the engine has stopped answering, after which nothing more is asked of it. */
  readonly #stalled = Promise.withResolvers<RuntimeError>();

  constructor(
    private readonly options: CheckOptions,
    private readonly signal?: AbortSignal,
    private readonly backend = REAL_BACKEND,
  ) {}

  /** Opened on first use, so that a run with nothing to do needs no engine. */
  runtime(): Promise<Runtime> {
    return this.#runtime ??= this.#open();
  }

  async #open(): Promise<Runtime> {
    const { runtime: choice, strict, noFallback, network } = this.options;
    const runtime = this.opened = await this.backend.openRuntime({ choice, allowFallback: !strict && !noFallback });
    if (runtime.guarantees.network === "always" && network !== "open") {
      throw new RuntimeError(
        `The ${runtime.name} runtime cannot enforce --network ${network}; drop the flag, or use a container engine`,
      );
    }
    return runtime;
  }

  /** For `--cache`, once the runtime has answered. */
  snapshotCache(): SnapshotCache {
    return this.#snapshotCache ??= new SnapshotCache(this.opened!);
  }

  async openSession(from: Image, network: boolean): Promise<Session> {
    const runtime = await this.runtime();
    const { secrets } = this.options;
    const opening = this.backend.openSession(runtime, {
      from,
      network: network || runtime.guarantees.network === "always",
      secrets,
      signal: this.signal,
    });
    const session = await Promise.race([
      this.#stalled.promise.then((error) => Promise.reject(error)),
      this.phases.time("containers", opening),
    ]);
    return maskedSession(withDeadlines(this.phases.timed(session), this.#stalled.resolve, this.signal), secrets);
  }

  /** `warn` is told each limit that the runtime could not enforce. */
  async close(warn: (text: string) => void): Promise<void> {
    await Promise.race([
      this.phases.time("clean-up", this.#cleanUp(warn)),
      // What was found so far is worth more than the rest of the clean-up, which the next run can do.
      Promise.race([this.#stalled.promise, this.#interrupted()])
        .then(() => sleep(HURRIED_CLEAN_UP_MS, undefined, { ref: false })),
    ]);
  }

  #interrupted(): Promise<unknown> {
    const { signal } = this;
    return new Promise((resolve) => signal?.aborted ? resolve(true) : signal?.addEventListener("abort", resolve));
  }

  async #cleanUp(warn: (text: string) => void): Promise<void> {
    await this.#runtime?.catch(() => {});
    await this.#snapshotCache?.tidy();
    (await this.opened?.guarantees.unenforced)?.forEach(warn);
    await this.opened?.close();
  }
}
