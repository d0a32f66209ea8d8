import type { KeptSnapshot, Runtime } from "../../../runtimes/runtime.ts";
import { Answers, dropAnswers, type Recall } from "./answers.ts";

export const KEY_LENGTH = 40;
/** The age also bounds how old an install's own dependencies can be, which no key covers. */
const MOST_DAYS = 7;
const MOST_BYTES = 5 * 1024 ** 3;

/** The kept snapshots as one run sees them, with their answers. */
export class SnapshotCache {
  readonly #answers: Answers[] = [];
  #listing: Promise<KeptSnapshot[]>;
  #hasGrown = false;

  constructor(private readonly runtime: Runtime) {
    this.#listing = runtime.keptSnapshots();
  }

  async find(key: string): Promise<KeptSnapshot | undefined> {
    return current(await this.#listing).find((snapshot) => snapshot.key.startsWith(key));
  }

  /** The snapshot that this one supersedes may be in use, and would be lost track of if it lost its name. */
  newName(key: string): string {
    this.#hasGrown = true;
    return key + Date.now().toString(16);
  }

  answersOf(name: string, scope: string): Recall {
    this.#answers.push(new Answers(name, scope));
    return this.#answers.at(-1)!.recall;
  }

  /** Call it when the run's sandboxes have ended. What will not go is tried again by the next run. */
  async tidy(): Promise<void> {
    const kept = await (this.#hasGrown ? this.runtime.keptSnapshots() : this.#listing).catch(() => []);
    const old = [...new Set(kept).difference(new Set(current(kept)))];
    await Promise.allSettled([
      ...this.#answers.map((answers) => answers.save()),
      ...old.map((snapshot) => this.runtime.discard(snapshot)),
    ]);
    await dropAnswers(old.map(({ key }) => key), oldestTime());
  }
}

function oldestTime(): number {
  return Date.now() - MOST_DAYS * 24 * 3600 * 1000;
}

/** The newest snapshot for each key, as far as the cache's age and size allow. */
export function current(kept: readonly KeptSnapshot[]): KeptSnapshot[] {
  const newestFirst = kept.toSorted((one, other) =>
    other.created.getTime() - one.created.getTime() || (one.key < other.key ? 1 : -1)
  );
  let bytes = 0;
  return [...Map.groupBy(newestFirst, ({ key }) => key.slice(0, KEY_LENGTH)).values()].map(([newest]) => newest)
    .filter((snapshot) => (bytes += snapshot.bytes) <= MOST_BYTES && snapshot.created.getTime() >= oldestTime());
}
