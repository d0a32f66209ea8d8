import type { Baseline } from "../baseline/baseline.ts";
import { baselineSchema } from "../report/schema.ts";
import { UsageError } from "./flags/flag.ts";
import { readJsonFile } from "./json_file.ts";

export function readBaseline(path: string): Baseline {
  const read = readJsonFile(path, baselineSchema, "a kibble baseline");
  if ("value" in read) return read.value;
  throw new UsageError(`--baseline: ${read.problem}; --write-baseline makes one where there is no file`);
}
