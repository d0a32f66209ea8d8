import type { Reason } from "../plan/reasons.ts";
import { type Check, type CheckKind, isAlarm, type LineResult, type Report, type Status } from "./result.ts";
import { INSTALL_KINDS } from "../ecosystems/mod.ts";

export interface Strictness {
  readonly strict: boolean;
  /** A percentage. */
  readonly minVerified?: number;
}

/** A documented line's result, with where it stands. */
export interface PlacedLine {
  readonly check: Check;
  readonly doc: string;
  readonly result: LineResult;
  readonly verified: boolean;
}

export interface Tally {
  readonly verified: number;
  readonly skipped: number;
  readonly skippedBy: readonly { readonly reason: Reason; readonly count: number }[];
}

/** A line that ends so has told nothing about the docs. */
const UNJUDGED = new Set<Status>(["ERROR", "TIMEOUT", "SUSPECT"]);

export function isInstall(kind: CheckKind): boolean {
  return INSTALL_KINDS.includes(kind);
}

export function failsRun(status: Status, { strict }: Strictness): boolean {
  return status === "ERROR" || status === "FAIL" || (strict && isAlarm(status));
}

/** 1: something fails the run. 3: nothing does, but nothing of the project was verified either. */
export function exitCode(report: Report, strictness: Strictness): 0 | 1 | 3 {
  const findings = report.checks.flatMap((check) => check.findings);
  if (findings.some(({ status, baselined, fix }) => !baselined && !fix?.applied && failsRun(status, strictness))) {
    return 1;
  }
  // Another check may hold a check's finding, but an alarm that no finding accounts for is still an alarm.
  const explained = new Set<Status>(findings.map(({ status }) => status));
  if (report.checks.some(({ status }) => failsRun(status, strictness) && !explained.has(status))) return 1;
  if (isTooLittle(report, strictness)) return 1;
  return report.run.empty || tally(report).verified > 0 && !whatStoodInTheWay(report) ? 0 : 3;
}

export function percentVerified(report: Report): number {
  const lines = distinctLines(report).filter(({ result }) => result.reason !== "not-selected");
  return lines.length === 0 ? 0 : 100 * lines.filter(({ verified }) => verified).length / lines.length;
}

/** One shard says little about the whole, so the merge decides. */
export function isTooLittle(report: Report, { minVerified = 0 }: Strictness): boolean {
  return minVerified > 0 && !report.run.empty && !report.run.shard && percentVerified(report) < minVerified;
}

/** If the docs install or use the project, and no such line was verified: the first of them. */
export function whatStoodInTheWay(report: Report): PlacedLine | undefined {
  const own = distinctLines(report).filter(({ result }) => result.usesProject && result.reason !== "not-selected");
  return own.some(({ verified }) => verified)
    ? undefined
    : own.find(({ result }) => result.reason !== "other-platform" && !result.reason?.startsWith("depends")) ?? own[0];
}

/** The docs also use the project, but of those lines only an install was verified. */
export function verifiedOnlyInstalls(report: Report): boolean {
  const uses = distinctLines(report).filter(({ check, result }) =>
    check.kind === "example" && result.usesProject && result.reason !== "not-selected"
  );
  return uses.length > 0 && !uses.some(({ verified }) => verified);
}

export function tally(report: Report): Tally {
  const lines = distinctLines(report);
  const skipped = lines.map(({ result }) => result).filter(({ status }) => status === "SKIP");
  const verified = lines.filter((line) => line.verified).length;
  return { verified, skipped: skipped.length, skippedBy: countByReason(skipped) };
}

/** Commonest first. */
export function countByReason(skipped: readonly { readonly reason?: Reason }[]): Tally["skippedBy"] {
  return [...Map.groupBy(skipped, ({ reason }) => reason ?? "unverified")]
    .map(([reason, group]) => ({ reason, count: group.length }))
    .sort((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1));
}

/** Each documented line once: a prerequisite that two installs share is verified if either ran it. */
export function distinctLines(report: Report): PlacedLine[] {
  const lines = new Map<string, PlacedLine>();
  for (const placed of report.checks.flatMap(linesOf)) {
    const key = JSON.stringify([repositoryOf(placed.check), placed.doc, placed.result.line, placed.result.cmd]);
    if (!lines.get(key)?.verified) lines.set(key, placed);
  }
  return [...lines.values()];
}

/** The lines of an example or an install. An install with no steps stands for its own line. */
export function linesOf(check: Check): PlacedLine[] {
  if (check.kind !== "example" && !isInstall(check.kind)) return [];
  // An install that was given up on shows nothing, however far it got; nor does a build that no document describes.
  const counts = !check.lookup &&
    (check.kind === "example" || check.line !== undefined && check.status !== "SKIP" && !UNJUDGED.has(check.status));
  const place = (doc: string | undefined, result: LineResult, ran: boolean): PlacedLine => ({
    check,
    doc: doc ?? check.doc ?? "",
    result,
    verified: counts &&
      (result.status === "PASS" || ran && isAlarm(result.status) && !UNJUDGED.has(result.status)),
  });
  const lines = (check.steps ?? []).flatMap((step) =>
    step.lines.map((result) => place(step.doc, result, result.code !== undefined || result.seconds !== undefined))
  );
  if (lines.length > 0 || check.kind === "example") return lines;
  const { line = 0, module = check.kind, status, reason, detail } = check;
  return [place(undefined, { line, endLine: line, cmd: module, status, reason, detail }, true)];
}

export function covers(place: { readonly line?: number; readonly endLine?: number }, line: number): boolean {
  return place.line !== undefined && place.line <= line && line <= (place.endLine ?? place.line);
}

export function hasFindingAt(checks: readonly Check[], doc: string | undefined, line: number): boolean {
  return checks.some(({ findings }) => findings.some((finding) => finding.doc === doc && covers(finding, line)));
}

/** Tells repositories apart, even two whose folders have one name. */
export function repositoryOf(check: Check): string {
  return JSON.stringify([check.repo, check.root ?? ""]);
}

export function countRepositories(checks: readonly Check[]): number {
  return new Set(checks.map(repositoryOf)).size;
}
