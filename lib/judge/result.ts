import type { Reason } from "../plan/reasons.ts";
import { INSTALL_KINDS } from "../ecosystems/mod.ts";

/** Worst first. */
export const STATUSES = ["ERROR", "FAIL", "TIMEOUT", "SUSPECT", "GAP", "DRIFT", "PASS-BUILD", "PASS", "SKIP"] as const;
export type Status = typeof STATUSES[number];
export type Alarm = Exclude<Status, "PASS" | "SKIP">;

/** What makes a FAIL certain, in the words that reports use. */
export const PROOFS = {
  "syntax": "it is surely code, and it does not parse",
  "rejected": "the project itself refuses something that the line names",
  "regression": "it passed before, and fails twice now",
  "repair": "it passes after a small repair",
  "self-contained": "it failed twice, and lacked nothing from outside",
} as const;
export type Proof = keyof typeof PROOFS;

export const CHECK_KINDS = [
  ...INSTALL_KINDS,
  "service",
  "example",
  "flag-check",
  "doc-coverage",
  "reference-check",
  "repository",
] as const;
export type CheckKind = typeof CHECK_KINDS[number];

/** These types are the JSON report, field for field: add to them freely, and never rename or remove. */
export interface Report {
  readonly version: 1;
  readonly run: RunFacts;
  readonly warnings: readonly string[];
  readonly checks: readonly Check[];
  /** Under `--base`: the lines that had a finding there, and now pass. */
  readonly fixedSinceBase?: readonly string[];
  readonly leftOut?: readonly PageLeftOut[];
}

/** A page that was not read, and why. */
export interface PageLeftOut {
  readonly repo: string;
  readonly doc: string;
  readonly why: string;
}

export interface RunFacts {
  readonly kibble: string;
  /** "none" when no runtime was needed or none answered. */
  readonly runtime: string;
  readonly clean: boolean;
  readonly network: "open" | "install" | "none";
  readonly seconds?: number;
  /** Seconds by what they were spent on. */
  readonly phases?: Readonly<Record<string, number>>;
  /** Set on one part of a sharded run. Parts that belong together have the same `deal`. */
  readonly shard?: { readonly index: number; readonly count: number; readonly deal?: string };
  /** The shard or change set had no line to run, though a whole run has, so that verifying nothing is right. */
  readonly empty?: boolean;
  /** A signal ended the run; `checks` holds what had finished. */
  readonly interrupted?: boolean;
}

export interface Check {
  readonly repo: string;
  /** The repository's path from the folder that kibble ran in; "" when they are the same. */
  readonly root?: string;
  readonly kind: CheckKind;
  readonly status: Status;
  readonly seconds: number;
  readonly detail: string;
  /** Why a SKIP. */
  readonly reason?: Reason;
  readonly doc?: string;
  readonly line?: number;
  readonly image?: string;
  readonly source?: "checkout" | "published";
  /** Installs: what was installed. */
  readonly module?: string;
  /** Installs: the first line that the program printed when tried. */
  readonly smoke?: string;
  /** Installs: the programs that appeared. */
  readonly binaries?: readonly string[];
  /** Installs: restored by `--cache`. */
  readonly cached?: boolean;
  /** A PASS that only looked something up, and so verified nothing. */
  readonly lookup?: boolean;
  readonly steps?: readonly StepResult[];
  readonly findings: readonly Finding[];
}

export interface StepResult {
  readonly id: string;
  readonly heading: string;
  /** Set when the block was included from another file, which its lines then count in. */
  readonly doc?: string;
  readonly lines: readonly LineResult[];
}

export interface LineResult {
  readonly line: number;
  readonly endLine: number;
  readonly cmd: string;
  readonly status: Status;
  /** `code`, `output` and `seconds` are there if it ran. */
  readonly code?: number;
  readonly reason?: Reason;
  readonly detail?: string;
  readonly output?: string;
  readonly seconds?: number;
  /** The page shows output for it, and that was not compared. `detail` says why. */
  readonly compared?: false;
  /** What kibble took for granted in running it. */
  readonly assumptions?: readonly string[];
  /** It installs or uses the project. A run in which no such line was verified exits 3. */
  readonly usesProject?: boolean;
  /** It ran with a stand-in for the reader's input. */
  readonly standIn?: boolean;
}

export interface Finding {
  readonly status: Alarm;
  readonly doc?: string;
  readonly line?: number;
  readonly endLine?: number;
  readonly reason: Reason;
  readonly detail: string;
  /** Every FAIL has one. */
  readonly proof?: Proof;
  /** A SUSPECT: what it would take for granted to call it a FAIL. */
  readonly assumptions?: readonly string[];
  /** The documented text at fault. */
  readonly cmd?: string;
  readonly code?: number;
  /** The part of the output that explains it. */
  readonly output?: string;
  /** Stale output: shown lines start with `-`, today's with `+`. */
  readonly diff?: string;
  readonly fix?: Fix;
  /** The baseline already holds it, so it does not fail the run. */
  readonly baselined?: boolean;
  /** Under `--base`: it was there before the change. It then counts as `baselined` too. */
  readonly preexisting?: boolean;
  /** One line from a model, under `--hint`. */
  readonly hint?: string;
}

/** Replace the first `find`, as a word of its own if it is one, that starts at or after `line`, or else the finding's line. Line ends are `\n`. */
export interface Fix {
  readonly find: string;
  readonly replace: string;
  readonly line?: number;
  /** Other repairs are as plausible, so it is offered and never applied. */
  readonly guess?: boolean;
  /** It rewrites shown output: `find` and `replace` are whole lines, without the block's indentation. */
  readonly output?: boolean;
  /** `--fix` wrote it to the document. */
  readonly applied?: boolean;
}

export function worst(statuses: Iterable<Status>): Status {
  const present = new Set(statuses);
  return STATUSES.find((status) => present.has(status)) ?? "SKIP";
}

export function isAlarm(status: Status): status is Alarm {
  return status !== "PASS" && status !== "SKIP";
}
