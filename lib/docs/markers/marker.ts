import type { Directives } from "../document.ts";

/** What one comment or info string asks for. */
export interface Marker {
  /** For the block that it stands on or above. */
  readonly directives?: Directives;
  /** Skips more than a block: from here, up to here, or the whole document. */
  readonly region?: "start" | "end" | "file";
  readonly warnings?: readonly string[];
}

/** Skips a block for what is written, if anything is: a condition, or a hole that only the site's build can fill. */
export function skipMarker(written: string | false | undefined): Marker {
  return written ? { directives: { skip: written } } : {};
}

/** Reads `90`, `90s`, `500ms`, `4m` and `1m 30s`. */
export function timeoutOf(duration: string | undefined): Directives {
  const units: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };
  const parts = [...(duration ?? "").slice(0, 40).matchAll(/(\d+(?:\.\d+)?) ?(ms|s|m|h)?/g)];
  const seconds = parts.reduce((sum, [, count, unit]) => sum + Number(count) * units[unit ?? "s"], 0);
  return seconds > 0 ? { timeoutSeconds: seconds } : {};
}
