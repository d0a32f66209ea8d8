import { existsSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { entryAt } from "../repo/disk.ts";
import { workTreeAround } from "../repo/git.ts";
import { UsageError } from "./flags/flag.ts";
import { fileError } from "./output.ts";

/** A repository chooses where its links lead, so through one it could overwrite or quote any file of the user's. */
export function refuseLinks(flag: string, path: string, checked: readonly string[]): void {
  const roots = checked.map((root) => resolve(root)).filter((root) => dirname(root) !== root);
  for (let at = resolve(path); dirname(at) !== at; at = dirname(at)) {
    const isHeld = roots.some((root) => at.startsWith(root + sep)) || workTreeAround(dirname(at));
    if (isHeld && entryAt(at)?.isSymlink && !roots.some((root) => `${root}${sep}`.startsWith(at + sep))) {
      throw new UsageError(`${flag}: ${at} is a link inside a repository; remove it, or name another path`);
    }
  }
}

/** Leaves nothing behind: a new file would become part of the tree that is checked. */
export function assertWritable(flag: string, path: string): void {
  const existed = existsSync(path);
  try {
    // Opening a pipe to try it would end its reader.
    if (existed && Deno.statSync(path).isFifo) return;
    Deno.openSync(path, { append: true, create: true }).close();
    if (!existed) Deno.removeSync(Deno.realPathSync(path));
  } catch (error) {
    const remedy = error instanceof Deno.errors.NotFound
      ? "create its folder first"
      : "name a file that can be written";
    throw new UsageError(`${flag}: cannot write ${path}: ${fileError(error)}; ${remedy}`);
  }
}
