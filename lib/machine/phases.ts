/** Where a run's time goes. Work in different containers overlaps, so the phases may add up to more than the run. */
import { AsyncLocalStorage } from "node:async_hooks";
import type { Session } from "../session/session.ts";

/** Why work is being done. All that is waited for under one counts towards it. */
type Purpose = "lines" | "experiments" | "stand-ins" | "help screens" | "second build";
type Phase = Purpose | "images" | "containers" | "copying" | "snapshots" | "set-up" | "clean-up";

const purpose = new AsyncLocalStorage<Purpose>();

/** The outermost purpose wins, so that the lines of an experiment count as the experiment. */
export function during<Result>(name: Purpose, work: () => Result): Result {
  return purpose.run(purpose.getStore() ?? name, work);
}

export class Phases {
  readonly #milliseconds = new Map<Phase, number>();

  async time<Result>(phase: Phase, work: Promise<Result>): Promise<Result> {
    const name = purpose.getStore() ?? phase;
    const start = performance.now();
    try {
      return await work;
    } finally {
      this.#milliseconds.set(name, (this.#milliseconds.get(name) ?? 0) + performance.now() - start);
    }
  }

  timed(session: Session): Session {
    return {
      ...session,
      run: (line, options) => this.time("set-up", session.run(line, options)),
      ask: (script, seconds) => this.time("set-up", session.ask(script, seconds)),
      put: (folder, tar) => this.time("copying", session.put(folder, tar)),
      snapshot: (keepAs) => this.time("snapshots", session.snapshot(keepAs)),
      mark: () => this.time("containers", session.mark()),
      rewind: () => this.time("containers", session.rewind()),
    };
  }

  /** The longest first. */
  seconds(): Record<string, number> {
    const spent = [...this.#milliseconds].sort((one, other) => other[1] - one[1]);
    return Object.fromEntries(spent.map(([name, time]) => [name, Math.round(time) / 1000]));
  }
}
