import { existsSync } from "node:fs";
import { UsageError } from "./flag.ts";
import { fileError } from "./output.ts";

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
