import { treeEntries } from "./entries.ts";
import { noted } from "./inventory.ts";
import { TREE_BYTES, treeTooLarge } from "../limits.ts";
import type { Repository } from "../repository.ts";
import { archiveEntries } from "./tar.ts";

export interface Sending {
  readonly only?: (path: string) => boolean;
  /** Takes the inventory of the very bytes that go out. */
  readonly sent?: Map<string, string>;
}

/** The repository's files as a tar, in one folder of its name. The stream fails with a Problem if one is lost. */
export function archiveTree(repository: Repository, { only, sent }: Sending = {}): ReadableStream<Uint8Array> {
  return archiveEntries(function* () {
    yield { type: "directory", path: repository.name } as const;
    for (const entry of treeEntries(repository, only)) {
      yield { ...sent ? noted(entry, sent) : entry, path: `${repository.name}/${entry.path}` };
    }
  }());
}

/** Rejects with a Problem if the tree is too large to send. It looks at sizes only. */
// deno-lint-ignore require-await -- a Problem must reject, not throw
export async function checkTreeSize(repository: Repository): Promise<void> {
  const bytesUnder = new Map<string, number>();
  let total = 0;
  for (const entry of treeEntries(repository)) {
    if (entry.type !== "file") continue;
    const [top] = entry.path.split("/", 1);
    bytesUnder.set(top, (bytesUnder.get(top) ?? 0) + entry.size);
    total += entry.size;
    if (total > TREE_BYTES) throw treeTooLarge(repository.name, [...bytesUnder].sort((a, b) => b[1] - a[1])[0][0]);
  }
}
