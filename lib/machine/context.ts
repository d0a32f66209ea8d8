import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { openRuntime } from "../../runtimes/mod.ts";
import { type Image, type Runtime, RuntimeError } from "../../runtimes/runtime.ts";
import type { Check } from "../judge/result.ts";
import type { Repository, Toolchain } from "../repo/repository.ts";
import { openSession } from "../session/open.ts";
import type { Session } from "../session/session.ts";
import type { Base } from "./base.ts";
import { SnapshotCache } from "./cache/snapshots.ts";
import { chooseImage } from "./images.ts";
import { maskedSession, masker } from "../secrets/mask.ts";
import type { CheckOptions } from "./options.ts";
import type { Progress } from "./progress.ts";
import { Sessions } from "./reuse.ts";
import { withDeadlines } from "../session/deadline.ts";
import { Phases } from "./phases.ts";

const HURRIED_CLEAN_UP_MS = 4000;

export interface Hooks {
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
}

/** Tells the user what a task is doing just now. */
export type Activity = (text: string) => void;

interface Shared {
  runtime?: Promise<Runtime>;
  opened?: Runtime;
  snapshotCache?: SnapshotCache;
  readonly images: Map<string, Promise<Image>>;
  readonly queue: LimitFunction;
  readonly phases: Phases;
  /** Settles when the engine has stopped answering, after which nothing more is asked of it. */
  readonly stalled: PromiseWithResolvers<RuntimeError>;
}

/** What all the checks of one run share: the runtime, its images, and the one queue that bounds the containers. */
export class RunContext {
  readonly warnings = new Set<string>();
  readonly mask: <Value>(value: Value) => Value;
  /** Under `--stop-on-first-fail`, something has failed. */
  stopped = false;

  constructor(
    readonly options: CheckOptions,
    readonly hooks: Hooks,
    private readonly shared: Shared = {
      images: new Map(),
      queue: pLimit(options.workers),
      phases: new Phases(),
      stalled: Promise.withResolvers(),
    },
  ) {
    this.mask = masker(options.secrets);
  }

  /** For a second look under other options, on the same runtime and queue. Its warnings are its own. */
  aside(changes: Partial<CheckOptions>): RunContext {
    const progress: Progress = (event) =>
      this.hooks.progress?.({
        ...event,
        task: `${event.task}, again`,
        ...event.type === "finished" && { check: undefined },
      });
    return new RunContext({ ...this.options, ...changes }, { ...this.hooks, progress }, this.shared);
  }

  get phases(): Phases {
    return this.shared.phases;
  }

  /** Set once a runtime has answered. */
  get opened(): Runtime | undefined {
    return this.shared.opened;
  }

  /** Opened on first use, so that a run with nothing to do needs no engine. */
  runtime(): Promise<Runtime> {
    return this.shared.runtime ??= this.#open();
  }

  async #open(): Promise<Runtime> {
    const { runtime: choice, strict, noFallback, network } = this.options;
    const runtime = this.shared.opened = await openRuntime({ choice, allowFallback: !strict && !noFallback });
    if (runtime.guarantees.network === "always" && network !== "open") {
      throw new RuntimeError(
        `The ${runtime.name} runtime cannot enforce --network ${network}; drop the flag, or use a container engine`,
      );
    }
    return runtime;
  }

  /** For `--cache`, once the runtime has answered. */
  snapshotCache(): SnapshotCache {
    return this.shared.snapshotCache ??= new SnapshotCache(this.opened!);
  }

  hasNetwork(purpose: "install" | "example"): boolean {
    const { network } = this.options;
    return this.opened?.guarantees.network !== "never" && (network === "open" || network === purpose);
  }

  /** Each image is fetched once, outside the queue, so that pulls overlap with other work. */
  image(toolchain: Toolchain, repository: Repository): Promise<Image> {
    const { name, fromRepository } = chooseImage(toolchain, repository, this.options);
    return this.imageNamed(name, fromRepository);
  }

  imageNamed(name: string, fromRepository: boolean): Promise<Image> {
    const key = `${fromRepository} ${name}`;
    if (!this.shared.images.has(key)) {
      this.shared.images.set(
        key,
        this.#tracked(`image ${name}`, async (onProgress) => {
          const request = {
            name,
            pull: this.options.pull,
            useCredentials: !fromRepository,
            onProgress,
            signal: this.hooks.signal,
          };
          return await this.phases.time("images", (await this.runtime()).ensureImage(request));
        }),
      );
    }
    return this.shared.images.get(key)!;
  }

  async openSession(from: Image, network: boolean): Promise<Session> {
    const runtime = await this.runtime();
    const { stalled } = this.shared;
    const opening = openSession(runtime, {
      from,
      network: network || runtime.guarantees.network === "always",
      secrets: this.options.secrets,
      signal: this.hooks.signal,
    });
    const session = await Promise.race([
      stalled.promise.then((error) => Promise.reject(error)),
      this.phases.time("containers", opening),
    ]);
    return maskedSession(withDeadlines(this.phases.timed(session), stalled.resolve), this.options.secrets);
  }

  /** How documents and probes start from a snapshot. */
  openerOf(snapshot: Image): Base["open"] {
    return this.sessionsFrom((network) => this.openSession(snapshot, network)).open;
  }

  sessionsFrom(start: Base["open"]): Sessions {
    return new Sessions(start, () => this.options.isolate || this.shared.queue.pendingCount > 0);
  }

  /** Gives a worker, if one is idle, to work that only saves time. */
  useIdleWorker(work: () => Promise<void>): void {
    const { queue } = this.shared;
    if (queue.activeCount + queue.pendingCount < queue.concurrency) queue(work);
  }

  /** Runs work that holds a container, when a worker is free. It must not wait for other queued work. */
  schedule<Result>(
    task: string,
    work: (activity: Activity) => Promise<Result>,
    checkOf?: (result: Result) => Check | undefined,
  ): Promise<Result> {
    return this.shared.queue(() => {
      this.hooks.signal?.throwIfAborted();
      return this.#tracked(task, work, checkOf);
    });
  }

  async #tracked<Result>(
    task: string,
    work: (activity: Activity) => Promise<Result>,
    checkOf?: (result: Result) => Check | undefined,
  ): Promise<Result> {
    const tell: Progress = (event) => this.hooks.progress?.(this.mask(event));
    let check: Check | undefined;
    tell({ type: "started", task });
    try {
      const result = await work((text) => tell({ type: "activity", task, text }));
      check = checkOf?.(result);
      return result;
    } finally {
      tell({ type: "finished", task, check });
    }
  }

  noteStatus(status: Check["status"]): void {
    this.stopped ||= this.options.stopOnFirstFail && status === "FAIL";
  }

  async close(): Promise<void> {
    await Promise.race([
      this.phases.time("clean-up", this.#cleanUp()),
      // What was found so far is worth more than the rest of the clean-up, which the next run can do.
      Promise.race([this.shared.stalled.promise, this.#interrupted()])
        .then(() => sleep(HURRIED_CLEAN_UP_MS, undefined, { ref: false })),
    ]);
  }

  #interrupted(): Promise<unknown> {
    const { signal } = this.hooks;
    return new Promise((resolve) => signal?.aborted ? resolve(true) : signal?.addEventListener("abort", resolve));
  }

  async #cleanUp(): Promise<void> {
    await this.shared.runtime?.catch(() => {});
    await this.shared.snapshotCache?.tidy();
    (await this.opened?.guarantees.unenforced)?.forEach((limit) => this.warnings.add(limit));
    await this.opened?.close();
  }
}

export function secondsSince(start: number): number {
  return Math.round(performance.now() - start) / 1000;
}
