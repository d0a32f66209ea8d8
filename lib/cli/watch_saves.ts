import { fstatSync, lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CONFIG_FILES } from "../repo/config/config.ts";
import { openTargets } from "../repo/open.ts";
import { isEditorFile } from "../repo/paths.ts";
import type { Repository } from "../repo/repository.ts";

const SHORTEST_PAUSE_MS = 250;
/** An editor saves in several steps, and a checkout writes many files. */
const SETTLE_MS = 50;

type Stamps = ReadonlyMap<string, string>;

/**
 * Tells which of some repositories' files have changed. It polls the files that would be sent: the system's own
 * notices would cover `node_modules` and `target` too, run out on large trees, and never come from a shared folder.
 */
export class Saves {
  #seen: Map<string, Stamps>;
  /** The files of each root, as last listed. A repository that cannot be opened just now keeps its list. */
  readonly #files: Map<string, ReadonlySet<string>>;

  /** `ignored` are the absolute paths of what kibble itself writes. */
  constructor(
    private readonly paths: readonly string[],
    repositories: readonly Repository[],
    private readonly ignored: readonly string[],
  ) {
    this.#files = new Map(repositories.map(({ root, files }) => [root, files]));
    this.#seen = this.#stamps();
  }

  /** The changed paths by their repository's root, once there are some. Saves made since the last call count. */
  async next(signal: AbortSignal): Promise<Map<string, string[]>> {
    const before = this.#seen;
    while (!signal.aborted) {
      const start = performance.now();
      const now = await this.#look();
      if (differences(before, now).size > 0) {
        await sleep(SETTLE_MS);
        return differences(before, this.#seen = await this.#look());
      }
      // Looking takes at most a tenth of the time, however large the tree.
      await sleep(Math.max(SHORTEST_PAUSE_MS, 9 * (performance.now() - start)), undefined, { signal }).catch(() => {});
    }
    return new Map();
  }

  async #look(): Promise<Map<string, Stamps>> {
    for (const target of await openTargets(this.paths)) {
      if ("repository" in target) this.#files.set(target.repository.root, target.repository.files);
    }
    return this.#stamps();
  }

  #stamps(): Map<string, Stamps> {
    return new Map([...this.#files].map(([root, files]) => [root, this.#stamp(root, files)]));
  }

  #stamp(root: string, files: Iterable<string>): Stamps {
    // Output that is redirected into the repository would set off one round after another.
    const outputs = [1, 2].map((descriptor) => fstatSync(descriptor)).filter((info) => info.isFile()).map(({ ino }) =>
      ino
    );
    return new Map(
      [...CONFIG_FILES, ...files].filter((path) => !isEditorFile(path) && !this.ignored.includes(join(root, path)))
        .flatMap((path) => {
          const info = infoOf(join(root, path));
          return info && !outputs.includes(info.ino)
            ? [[path, `${info.mtimeMs} ${info.size} ${info.mode}`] as const]
            : [];
        }),
    );
  }
}

/** A listed file may be gone, or its folder may have become a file. */
function infoOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function differences(before: Map<string, Stamps>, now: Map<string, Stamps>): Map<string, string[]> {
  return new Map([...now].flatMap(([root, stamps]) => {
    const earlier = before.get(root) ?? new Map<string, string>();
    const paths = [...new Set([...earlier.keys(), ...stamps.keys()])]
      .filter((path) => earlier.get(path) !== stamps.get(path));
    return paths.length > 0 ? [[root, paths] as const] : [];
  }));
}
