import type { Block } from "../docs/document.ts";
import type { DocumentPlan, Install, PlannedLine, RepositoryPlan } from "../plan/plan.ts";
import type { FaultReason, Skip, SkipReason } from "../plan/reasons.ts";
import type { Access, Evidence, Job } from "../session/evidence.ts";
import type { Breakage } from "./breakage.ts";
import type { Ledger } from "./ledger.ts";
import { type Alarm, type Fix, isAlarm, type Proof } from "./result.ts";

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
  /** It changes for a line that fetches dependencies. */
  network: boolean;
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
  /** The status of the last answer that curl got from a server in the sandbox. */
  readonly httpStatus?: number;
  /** Why kibble did not carry out a container command of the line's. */
  readonly refusal?: Refused;
  /** What earlier lines left running. */
  readonly jobs: readonly (Job & { readonly line: number })[];
  /** It, or an earlier line that passed, tried to reach a network that the sandbox does not have, perhaps without saying so. */
  readonly reachedOut?: boolean;
  /** This is its second run, under a terminal. */
  readonly hadTerminal: boolean;
  /** What its block has printed so far, this line included. */
  readonly blockOutput: string;
  /** Set when this is its second run, after the judge asked for one. */
  readonly repeat?: Repeat;
}

/** What the experiments on a line showed. */
export interface Repeat {
  /** The line passed with the repair that the judge proposed. */
  readonly repairWorked?: boolean;
  /** Absent where the line could not be traced. */
  readonly accesses?: readonly Access[];
  /** By the kernel's counters: a connection was refused, or had no route. */
  readonly refused: boolean;
  readonly unrouted: boolean;
}

/** What the judge needs to know before its verdict is final. */
export type Experiment =
  | { readonly kind: "terminal" }
  /** Once the server that is still starting listens. */
  | { readonly kind: "server" }
  /** After stopping the server that holds its port. */
  | { readonly kind: "stop"; readonly job: number }
  /** Again from a clean state, traced; and apart from that, as `repaired`. */
  | { readonly kind: "again"; readonly repaired?: string };

export interface BrokenCase extends Case {
  readonly breakage: Breakage;
  /** What it said went wrong: stderr, or all its output when that is empty. Without colour. */
  readonly complaint: string;
}

export type Verdict =
  & Details
  & (
    | { readonly status: "PASS"; readonly reason?: never; readonly proof?: never }
    | { readonly status: "SKIP"; readonly reason: SkipReason; readonly detail: string; readonly proof?: never }
    | Fault & { readonly status: "FAIL"; readonly proof: Proof }
    | Fault & { readonly status: Exclude<Alarm, "FAIL">; readonly proof?: never }
  );

interface Fault {
  readonly reason: FaultReason;
  readonly detail: string;
}

export type Faulty = Extract<Verdict, Fault>;

export function isFaulty(verdict: Verdict): verdict is Faulty {
  return isAlarm(verdict.status);
}

export interface Details {
  readonly detail?: string;
  /** Where the fault is, when that is not the command's first line. */
  readonly line?: number;
  /** Where the fault reaches past the command, into the comment below it. */
  readonly endLine?: number;
  readonly fix?: Fix;
  readonly diff?: string;
  /** Shown instead of the line's own output. */
  readonly output?: string;
  readonly compared?: false;
  readonly assumptions?: readonly string[];
  /** The verdict stands only if this cannot be carried out. */
  readonly wants?: Experiment;
}

/** Recognises one kind of failure from its evidence. */
export type Diagnosis = (broken: BrokenCase) => Verdict | undefined;

export function skipped(reason: SkipReason, detail: string): Verdict {
  return { status: "SKIP", reason, detail };
}

export function failed(proof: Proof, reason: FaultReason, detail: string, more: Details = {}): Faulty {
  return { ...more, status: "FAIL", proof, reason, detail };
}

/** The line looks at fault. `prove` decides whether that is a FAIL. */
export function suspected(reason: FaultReason, detail: string, more: Details = {}): Faulty {
  return { ...more, status: "SUSPECT", reason, detail };
}

/** The first line of a text that matches, cut to a length fit for a sentence. */
export function lineMatching(text: string, pattern: RegExp): string | undefined {
  return text.split("\n").map((line) => line.slice(0, 500)).find((line) => pattern.test(line))?.trim().slice(0, 200);
}

/** Why kibble did not carry out a container command. */
export interface Refused extends Skip {
  /** The container was to publish this port, on which something listens already. */
  readonly heldPort?: number;
}
