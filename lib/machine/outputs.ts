import { join } from "node:path";
import type { CheckOptions } from "./options.ts";

/** A report of this run, or of another of its shards, is no change to the repository. */
export function isOutput(root: string, path: string, { outputs = [], shard }: CheckOptions): boolean {
  const shapeOf = (file: string) => shard ? file.replace(/\d+/g, "0") : file;
  return outputs.some((output) => shapeOf(output) === shapeOf(join(root, path)));
}
