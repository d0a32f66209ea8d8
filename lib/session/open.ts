import type { Runtime } from "../../runtimes/runtime.ts";
import { BashSession } from "./bash_session.ts";
import type { Session, SessionOptions } from "./session.ts";
import { SUPERVISOR_COMMAND } from "./supervisor.ts";
import { prepared } from "./use.ts";

/** Starts a sandbox with one persistent bash in it. */
export async function openSession(runtime: Runtime, options: SessionOptions): Promise<Session> {
  const sandbox = await runtime.start({ from: options.from, network: options.network, command: SUPERVISOR_COMMAND });
  const session = new BashSession(runtime, sandbox, options);
  return await prepared(Promise.resolve(asValue(session)), () => session.start());
}

/** Callers wrap a session by spreading it, which an instance's methods would not survive. */
function asValue(session: BashSession): Session {
  return {
    folders: session.folders,
    shareNetwork: session.shareNetwork.bind(session),
    run: session.run.bind(session),
    ask: session.ask.bind(session),
    put: session.put.bind(session),
    jobs: session.jobs.bind(session),
    stopJob: session.stopJob.bind(session),
    snapshot: session.snapshot.bind(session),
    mark: session.mark.bind(session),
    canRewind: session.canRewind.bind(session),
    rewind: session.rewind.bind(session),
    close: session.close.bind(session),
  };
}
