import type { Block } from "../docs/document.ts";
import type { DocumentPlan, Install, PlannedLine, RepositoryPlan } from "../plan/plan.ts";
import type { FaultReason, Reason, SkipReason } from "../plan/reasons.ts";
import type { Evidence, Job } from "../session/evidence.ts";
import type { Breakage } from "./breakage.ts";
import type { Ledger } from "./ledger.ts";
import type { Fix, Status } from "./result.ts";

/** What is the same for every line of a session. */
export interface Setting {
  readonly plan: RepositoryPlan;
  readonly document: DocumentPlan;
  /** `installing` while the install's own lines run. */
  readonly install: "installing" | "passed" | "failed" | "skipped" | "none";
  readonly startedFrom?: Install;
  /** The programs that the install made. */
  readonly installed: readonly string[];
  /** Those, and the ones that the project probably provides. */
  readonly binaries: ReadonlySet<string>;
  readonly network: boolean;
}

/** A line that ran, with all that is known about it. */
export interface Case {
  readonly line: PlannedLine;
  readonly block?: Block;
  readonly evidence: Evidence;
  readonly setting: Setting;
  readonly ledger: Ledger;
  /** The paths it names that are missing or empty, and that no documented step made. */
  readonly absent: readonly string[];
  /** Those of them that are there but empty, as a database is that a tool has only just opened. */
  readonly empty?: readonly string[];
  /** What earlier lines left running. */
  readonly jobs: readonly (Job & { readonly line: number })[];
  /** It, or an earlier line that passed, tried to reach a network that the sandbox does not have, perhaps without saying so. */
  readonly reachedOut?: boolean;
  /** This is its second run, under a terminal. */
  readonly hadTerminal: boolean;
  /** What its block has printed so far, this line included. */
  readonly blockOutput: string;
}

export interface BrokenCase extends Case {
  readonly breakage: Breakage;
  /** What it said went wrong: stderr, or all its output when that is empty. Without colour. */
  readonly complaint: string;
}

export interface Verdict {
  readonly status: Status;
  readonly reason?: Reason;
  readonly detail?: string;
  /** Where the fault is, when that is not the command's first line. */
  readonly line?: number;
  readonly fix?: Fix;
  readonly diff?: string;
  /** Shown instead of the line's own output. */
  readonly output?: string;
  readonly compared?: false;
  /** It deserves another run: with a terminal, or once the server that is still starting listens. */
  readonly retry?: "terminal" | "server";
}

/** Recognises one kind of failure from its evidence. */
export type Diagnosis = (broken: BrokenCase) => Verdict | undefined;

export function skipped(reason: SkipReason, detail: string): Verdict {
  return { status: "SKIP", reason, detail };
}

export function failed(reason: FaultReason, detail: string, more: Partial<Verdict> = {}): Verdict {
  return { status: "FAIL", reason, detail, ...more };
}

/** The first line of a text that matches, cut to a length fit for a sentence. */
export function lineMatching(text: string, pattern: RegExp): string | undefined {
  return text.split("\n").map((line) => line.slice(0, 500)).find((line) => pattern.test(line))?.trim().slice(0, 200);
}
