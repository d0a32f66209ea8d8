import type { Adapter, Box } from "./adapter.ts";
import { failure, ignore, SEE_DOCTOR } from "./failure.ts";
import { type Runtime, RuntimeError, type Sandbox, type StartRequest } from "./runtime.ts";
import { startSandbox } from "./sandbox.ts";

/** Keeps track of an adapter's sandboxes, and takes their removal off the caller's path until `close`. */
export function manage(adapter: Adapter): Runtime {
  const live = new Set<Box>();
  const chores = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  /** `close` waits for whatever passes through here, so that nothing is made behind its back. */
  const track = <T>(work: Promise<T>): Promise<T> => {
    const chore: Promise<unknown> = work.catch(ignore).then(() => chores.delete(chore));
    chores.add(chore);
    return work;
  };
  const release = (box: Box) => {
    if (live.delete(box)) track(box.destroy());
  };

  const start = async (request: StartRequest): Promise<Sandbox> => {
    if (closing) throw new RuntimeError("Cannot start a sandbox: the run is ending");
    refuseUnenforceableNetwork(adapter, request.network);
    const box = adapter.box(request.from, request.network, request.beside);
    live.add(box);
    try {
      const sandbox = await startSandbox(box, request, () => release(box));
      return { ...sandbox, snapshot: (keepAs) => track(sandbox.snapshot(keepAs)) };
    } catch (error) {
      release(box);
      const action = `start a ${adapter.name} sandbox from ${request.from.name}`;
      throw failure(action, error, `name an image that has bash, or ${SEE_DOCTOR}`);
    }
  };

  const close = async () => {
    live.forEach(release);
    while (chores.size > 0) await Promise.all(chores);
    await adapter.close().catch(ignore);
  };

  const explained = <T>(action: string, work: Promise<T>): Promise<T> =>
    work.catch((error) => Promise.reject(failure(action, error, SEE_DOCTOR)));

  track(adapter.sweep());
  return {
    name: adapter.name,
    guarantees: adapter.guarantees,
    ensureImage: (request) => explained(`get the image ${request.name}`, adapter.ensureImage(request)),
    configOf: (image) => explained(`read the image ${image.name}`, adapter.configOf?.(image) ?? Promise.resolve({})),
    start: (request) => track(start(request)),
    keptSnapshots: () => explained("list the kept snapshots", adapter.keptSnapshots()),
    discard: (snapshot) => explained("discard a kept snapshot", adapter.discard(snapshot)),
    close: () => closing ??= close(),
  };
}

function refuseUnenforceableNetwork({ name, guarantees }: Adapter, network: boolean): void {
  if (network && guarantees.network === "never") {
    throw new RuntimeError(`The ${name} fallback has no network; pass --runtime ${name} to lend it the host's`);
  }
  if (!network && guarantees.network === "always") {
    throw new RuntimeError(`The ${name} runtime cannot cut the network; pass --network open, or use another --runtime`);
  }
}
