import { createHash } from "node:crypto";
import { treeEntries } from "./entries.ts";
import type { Repository } from "./repository.ts";

/** A hex digest of the chosen files' paths, modes and contents. Times and the root's place do not count. */
// deno-lint-ignore require-await -- a Problem must reject, not throw
export async function digestTree(repository: Repository, only: (path: string) => boolean): Promise<string> {
  const hash = createHash("sha256");
  for (const entry of treeEntries(repository, only)) {
    if (entry.type === "symlink") hash.update(JSON.stringify([entry.path, entry.target]));
    if (entry.type !== "file") continue;
    hash.update(JSON.stringify([entry.path, entry.mode, entry.size]));
    for (const chunk of entry.chunks) hash.update(chunk);
  }
  return hash.digest("hex");
}
