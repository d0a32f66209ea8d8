import type { Session } from "../session/session.ts";
import { prepared } from "../session/use.ts";
import type { Base } from "./base.ts";

/** Long enough for the next task in the queue to begin. */
const LINGER_MS = 25;

interface Spare {
  readonly network: boolean;
  /** Undefined if it could not be started. */
  readonly session: Promise<Session | undefined>;
  readonly isUsed: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/**
 * The sessions that start from one state. Starting a container costs more than most documents do, so one that can be
 * rewound to that state goes on to the next task.
 */
export class Sessions {
  readonly #spares = new Set<Spare>();

  constructor(private readonly start: Base["open"], private readonly expectsMore: () => boolean) {}

  readonly open: Base["open"] = async (network, isNew) => {
    const session = !isNew && await this.#take(network) || await this.#startMarked(network);
    let isReturned = false;
    const close = async () => {
      if (isReturned) return;
      isReturned = true;
      if (!session.canRewind()) return await session.close();
      this.#linger({ network, session: Promise.resolve(session), isUsed: true });
    };
    return { ...session, close };
  };

  /** Starts one for a task that is likely to begin when `until` settles. */
  async startAhead(network: boolean, until: Promise<unknown>): Promise<void> {
    const spare = { network, session: this.#startMarked(network).catch(() => undefined), isUsed: false };
    this.#spares.add(spare);
    await Promise.allSettled([until]);
    if (this.#spares.has(spare)) this.#linger(spare);
  }

  #startMarked(network: boolean): Promise<Session> {
    return prepared(this.start(network), async (session) => {
      if (this.expectsMore()) await session.mark();
    });
  }

  #linger(spare: Spare): void {
    this.#spares.add(spare);
    spare.timer = setTimeout(async () => {
      this.#spares.delete(spare);
      await (await spare.session)?.close();
    }, LINGER_MS);
  }

  async #take(network: boolean): Promise<Session | undefined> {
    const spare = this.#spares.values().find((spare) => spare.network === network);
    if (!spare) return undefined;
    this.#spares.delete(spare);
    clearTimeout(spare.timer);
    const session = await spare.session;
    if (!spare.isUsed || await session!.rewind().catch(() => false)) return session;
    await session!.close();
  }
}
