import pLimit, { type LimitFunction } from "p-limit";

/** Bounds how many containers a run holds at once. */
export class Queue {
  readonly #limit: LimitFunction;

  constructor(workers: number) {
    this.#limit = pLimit(workers);
  }

  get hasWaiting(): boolean {
    return this.#limit.pendingCount > 0;
  }

  /** The work must not wait for other queued work. */
  whenFree<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#limit(work);
  }

  /** For work that only saves time, and so is dropped when every worker is busy. */
  ifIdle(work: () => Promise<void>): void {
    if (this.#limit.activeCount + this.#limit.pendingCount < this.#limit.concurrency) this.#limit(work);
  }
}
