import { RuntimeError } from "./runtime.ts";

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim();
}

const FULL_DISK = /no space left on device|disk quota exceeded/i;

/** Says what could not be done, why, and what to do. A full disk has one remedy, wherever it strikes. */
export function failure(action: string, cause: unknown, remedy: string): RuntimeError {
  if (cause instanceof RuntimeError) return cause;
  const reason = messageOf(cause).replace(/\.$/, "");
  const advice = FULL_DISK.test(reason) ? "free some disk space where the runtime keeps its files" : remedy;
  return new RuntimeError(`Cannot ${action}: ${reason}; ${advice}`, { cause });
}

export const SEE_DOCTOR = "run `kibble doctor` to check the runtime";

/** For clean-up, where nothing more can be done about an error, and the next run sweeps what is left. */
export function ignore(): void {}
