import type { Check, Finding } from "../judge/result.ts";
import { count } from "../repo/count.ts";

/** A finding of `flag-check` or `doc-coverage`, with what it is about. */
export interface DriftFinding extends Finding {
  readonly subject?: Subject;
}

export interface Subject {
  /** The program and its subcommands, as in `tally sum`. */
  readonly command: string;
  /** The flag or subcommand that it lacks, or that the documents do. */
  readonly name: string;
  /** It was cited on no subcommand in particular. */
  readonly anywhere?: boolean;
  /** The program passes over it in silence, so a line that exits 0 does not vouch for it. */
  readonly silent?: boolean;
  /** What was probably meant. */
  readonly repair?: string;
}

/** A drift check before it is given its repository and time. */
export type Outcome = Pick<Check, "status" | "detail" | "reason"> & { readonly findings: readonly DriftFinding[] };

/** `tally` says what is right. It stays the first clause, so that `reconcile` can restate the rest. */
export function outcome(tally: string, findings: readonly DriftFinding[], notes: readonly string[] = []): Outcome {
  const status = findings[0]?.status ?? "PASS";
  const alarm = status === "GAP" ? `${findings.length} in no document` : `${count(findings.length, "line")} drifted`;
  return { status, detail: [tally, ...findings.length > 0 ? [alarm] : [], ...notes].join("; "), findings };
}

export function skipped(detail: string): Outcome {
  return { status: "SKIP", reason: "unverified", detail, findings: [] };
}
