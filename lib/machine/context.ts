import type { Image, Runtime } from "../../runtimes/runtime.ts";
import type { Check } from "../judge/result.ts";
import type { Repository, Toolchain } from "../repo/repository.ts";
import { masker } from "../secrets/mask.ts";
import type { Base } from "./base.ts";
import { type Backend, Engine } from "./engine.ts";
import { chooseImage } from "./images.ts";
import type { CheckOptions } from "./options.ts";
import type { Progress } from "./progress.ts";
import { Queue } from "./queue.ts";
import { Sessions } from "./reuse.ts";

export interface Hooks {
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
  readonly backend?: Backend;
}

/** Tells the user what a task is doing just now. */
export type Activity = (text: string) => void;

/** What all the checks of one run share: its options, its warnings, and the engine and queue that do its work. */
export class RunContext {
  readonly warnings = new Set<string>();
  readonly mask: <Value>(value: Value) => Value;
  /** Under `--stop-on-first-fail`, something has failed. */
  stopped = false;

  constructor(
    readonly options: CheckOptions,
    readonly hooks: Hooks,
    readonly engine = new Engine(options, hooks.signal, hooks.backend),
    readonly queue = new Queue(options.workers),
    private readonly images = new Map<string, Promise<Image>>(),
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
    return new RunContext(
      { ...this.options, ...changes },
      { ...this.hooks, progress },
      this.engine,
      this.queue,
      this.images,
    );
  }

  get opened(): Runtime | undefined {
    return this.engine.opened;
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
    if (!this.images.has(key)) {
      this.images.set(
        key,
        this.#tracked(`image ${name}`, async (onProgress) => {
          const request = {
            name,
            pull: this.options.pull,
            useCredentials: !fromRepository,
            onProgress,
            signal: this.hooks.signal,
          };
          return await this.engine.phases.time("images", (await this.engine.runtime()).ensureImage(request));
        }),
      );
    }
    return this.images.get(key)!;
  }

  /** How documents and probes start from a snapshot. */
  openerOf(snapshot: Image): Base["open"] {
    return this.sessionsFrom((network) => this.engine.openSession(snapshot, network)).open;
  }

  sessionsFrom(start: Base["open"]): Sessions {
    return new Sessions(start, () => this.options.isolate || this.queue.hasWaiting);
  }

  /** Runs work that holds a container, when a worker is free. It must not wait for other queued work. */
  schedule<Result>(
    task: string,
    work: (activity: Activity) => Promise<Result>,
    checkOf?: (result: Result) => Check | undefined,
  ): Promise<Result> {
    return this.queue.whenFree(() => {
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

  close(): Promise<void> {
    return this.engine.close((text) => this.warnings.add(text));
  }
}

export function secondsSince(start: number): number {
  return Math.round(performance.now() - start) / 1000;
}
