import { RuntimeError } from "../../runtimes/runtime.ts";
import type { Session } from "./session.ts";

/** Stopping a line takes a few seconds. Past this, it is the engine that does not answer. */
const GRACE_SECONDS = 20;
const CLOSE_SECONDS = 3;

/** The session, with each wait on the engine bounded. `onStall` is told when one ran out. */
export function withDeadlines(session: Session, onStall: (error: RuntimeError) => void, signal?: AbortSignal): Session {
  let hasStalled = false;
  async function within<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
    const late = Promise.withResolvers<never>();
    const timer = setTimeout(() => {
      const error = new RuntimeError("The container engine stopped answering; restart it, and run again");
      hasStalled = true;
      onStall(error);
      late.reject(error);
    }, Math.min(seconds * 1000, 2 ** 31 - 1));
    try {
      return await Promise.race([work, late.promise]);
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    ...session,
    run: (line, options) => within(options.timeoutSeconds + GRACE_SECONDS, session.run(line, options)),
    ask: (script, seconds = 60) => within(seconds + GRACE_SECONDS, session.ask(script, seconds)),
    snapshot: (keepAs) => untilAborted(session.snapshot(keepAs), signal),
    close: () =>
      hasStalled || signal?.aborted ? within(CLOSE_SECONDS, session.close()).catch(() => {}) : session.close(),
  };
}

/** An engine goes on with a snapshot whose sandbox is gone, and may take minutes over it. */
function untilAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new RuntimeError("The snapshot was interrupted"));
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}
