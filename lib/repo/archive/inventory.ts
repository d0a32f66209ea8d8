import { createHash } from "node:crypto";
import { remembered } from "../../remembered.ts";
import { treeEntries } from "./entries.ts";
import type { Repository } from "../repository.ts";
import type { Entry } from "./tar.ts";

/** Each file's path, with a digest of its mode and contents. Times and the root's place do not count. */
export type Inventory = ReadonlyMap<string, string>;

/** As the files were when this was first asked. */
export const inventoryOf = remembered((repository: Repository): Inventory => {
  const inventory = new Map<string, string>();
  for (const entry of treeEntries(repository)) {
    const noting = noted(entry, inventory);
    if (noting.type === "file") { for (const _ of noting.chunks); }
  }
  return inventory;
});

/** The entry, which goes into the inventory once its contents have been read. */
export function noted(entry: Entry, inventory: Map<string, string>): Entry {
  if (entry.type === "directory") return entry;
  const hash = createHash("sha256").update(entry.type === "file" ? `${entry.mode} ` : `link ${entry.target}`);
  const note = () => inventory.set(entry.path, hash.digest("base64").slice(0, 16));
  if (entry.type === "symlink") return note(), entry;
  const chunks = function* () {
    for (const chunk of entry.chunks) {
      hash.update(chunk);
      yield chunk;
    }
    note();
  };
  return { ...entry, chunks: chunks() };
}
