import { type Arguments, UsageError } from "./flag.ts";

export function watch(_args: Arguments): Promise<number> {
  throw new UsageError("watch is not built yet");
}
