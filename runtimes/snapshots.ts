/** An engine's snapshots are images, told apart by tag, since an image inherits its parent's labels. */
import type { Adapter } from "./adapter.ts";
import { ignore } from "./failure.ts";
import { isAbandoned } from "./owner.ts";

const OF_RUNS = "localhost/kibble-snapshot";
const KEPT = "localhost/kibble-kept";

export interface TaggedImage {
  readonly id: string;
  readonly tag: string;
  readonly created: Date;
}

export interface TagStore {
  tagged(repository: string): Promise<TaggedImage[]>;
  /** The size of an image's top layer. */
  addedBytes(name: string): Promise<number>;
  /** An image on which another is built only loses its name. */
  remove(name: string): Promise<void>;
}

export class Snapshots implements Pick<Adapter, "keptSnapshots" | "discard" | "sweep" | "close"> {
  readonly #tags: string[] = [];

  constructor(private readonly images: TagStore, private readonly runId: string) {}

  newName(keepAs?: string): { repo: string; tag: string } {
    if (keepAs) return { repo: KEPT, tag: keepAs };
    const tag = `${this.runId}-${this.#tags.length}`;
    this.#tags.push(tag);
    return { repo: OF_RUNS, tag };
  }

  readonly keptSnapshots: Adapter["keptSnapshots"] = async () =>
    Promise.all((await this.images.tagged(KEPT)).map(async ({ id, tag, created }) => {
      const name = `${KEPT}:${tag}`;
      // Another run may discard it meanwhile.
      return { key: tag, image: { id, name }, created, bytes: await this.images.addedBytes(name).catch(() => 0) };
    }));

  readonly discard: Adapter["discard"] = ({ key }) => this.images.remove(`${KEPT}:${key}`);

  async sweep(): Promise<void> {
    const tags = (await this.images.tagged(OF_RUNS)).map(({ tag }) => tag).filter(isAbandoned);
    await this.#remove(tags.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)));
  }

  readonly close = (): Promise<void> => this.#remove(this.#tags);

  /** Newest first, since it may be built on an older one. */
  async #remove(tags: readonly string[]): Promise<void> {
    for (const tag of tags.toReversed()) await this.images.remove(`${OF_RUNS}:${tag}`).catch(ignore);
  }
}
