import type { Job } from "../session/evidence.ts";
import type { Session } from "../session/session.ts";
import type { RunContext } from "./context.ts";
import { arrange, failFastOffline } from "./provision.ts";

export interface Switchable {
  /** Says whether it now has a network. It gets none while a job runs that would be lost, unless that job is `expendable`. */
  setNetwork(wanted: boolean, expendable: ReadonlySet<number>, beforeMoving?: () => Promise<void>): Promise<boolean>;
}

/** A session whose network can be turned on and off. Not every engine can, so it moves to a new sandbox from a snapshot. */
export function switchable(first: Session, run: RunContext): Session & Switchable {
  let current = first;
  let network = run.hasNetwork("example");
  return {
    folders: first.folders,
    shareNetwork: () => current.shareNetwork(),
    run: (line, options) => current.run(line, options),
    ask: (script, seconds) => current.ask(script, seconds),
    put: (folder, tar) => current.put(folder, tar),
    jobs: () => current.jobs(),
    stopJob: (id) => current.stopJob(id),
    snapshot: (keepAs) => current.snapshot(keepAs),
    mark: () => current.mark(),
    canRewind: () => current.canRewind(),
    rewind: () => current.rewind(),
    close: () => current.close(),
    async setNetwork(wanted, expendable, beforeMoving) {
      if (wanted === network || !run.opened!.guarantees.clean) return network;
      const isNeeded = ({ id, running, ports }: Job) => running && (ports.length > 0 || !expendable.has(id));
      if (wanted && (await current.jobs()).some(isNeeded)) return network;
      await beforeMoving?.();
      const snapshot = await current.snapshot();
      await current.close();
      current = await run.engine.openSession(snapshot, wanted);
      await arrange(current, failFastOffline(wanted));
      return network = wanted;
    },
  };
}
