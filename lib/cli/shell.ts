import { type Arguments, UsageError } from "./flag.ts";

export function openShell(_args: Arguments): Promise<number> {
  throw new UsageError("shell is not built yet");
}
