import { type Check, type Finding, worst } from "../judge/result.ts";
import { undocumented } from "./coverage.ts";
import { type DriftFinding, outcome, type Subject } from "./drift_finding.ts";

/** Reasons that say no more than that the line failed, or say what a drift finding would. */
const EXPLICABLE = new Set([
  "exit-code",
  "hidden-failure",
  "error-output",
  "unknown-flag",
  "unknown-subcommand",
  "typography",
]);

/** Makes one repository's finished checks give one alarm for one fault. `unreported` ones only vouch for citations. */
export function reconcile(finished: readonly Check[], unreported: readonly Check[] = []): Check[] {
  const checks = onceEach(finished);
  const cited = citedIn(checks);
  const { alarms } = linesOf(checks);
  const accepted = new Set([checks, unreported].flatMap(vouchedIn).flatMap(keysOf));
  const standing = cited.filter(({ subject }) => !subject || !accepted.has(keysOf(subject)[subject.anywhere ? 1 : 0]));
  const driftByAlarm = new Map(standing.toReversed().map((finding) => [alarms.get(placeOf(finding)), finding]));
  const repairs = new Set(standing.map(({ subject }) => `${subject?.command} ${subject?.repair}`));

  return checks.map((check) => {
    if (check.kind !== "flag-check" && check.kind !== "doc-coverage") return withDriftDetails(check, driftByAlarm);
    if (check.findings.length === 0) return check;
    const [tally] = check.detail.split("; ");
    if (check.kind === "doc-coverage") {
      const left = check.findings.filter(({ cmd }) => !repairs.has(cmd ?? ""));
      const merged = [...Map.groupBy(left, placeOf).values()].map((group): Finding => {
        const [{ doc, line }] = group;
        return group.length === 1 ? group[0] : { ...undocumented(group.map(({ cmd }) => cmd ?? "")), doc, line };
      });
      return { ...check, ...outcome(tally, left), findings: merged };
    }
    const stands = new Set<Finding>(standing);
    const [held, left] = [true, false].map((isHeld) =>
      check.findings.filter((finding) => stands.has(finding) && alarms.has(placeOf(finding)) === isHeld)
    );
    return { ...check, ...outcome(tally, left, held.length > 0 ? [`${held.length} reported where it ran`] : []) };
  });
}

/** A page that another includes is run twice, and its faults are reported where it ran first. */
function onceEach(checks: readonly Check[]): Check[] {
  const seen = new Set<string>();
  const keyOf = (finding: Finding) => `${placeOf(finding)} ${finding.status} ${finding.reason}`;
  return checks.map((check) => {
    if (check.kind !== "example") return check;
    const findings = check.findings.filter((finding) => finding.status === "ERROR" || !seen.has(keyOf(finding)));
    findings.forEach((finding) => seen.add(keyOf(finding)));
    return findings.length < check.findings.length ? { ...check, findings } : check;
  });
}

export function citedIn(checks: readonly Check[]): DriftFinding[] {
  return checks.filter(({ kind }) => kind === "flag-check").flatMap(({ findings }) => findings);
}

/** What the help lacks, but a line that passed has used. */
function vouchedIn(checks: readonly Check[]): Subject[] {
  const { passed } = linesOf(checks);
  return citedIn(checks).filter((finding) => passed.has(placeOf(finding)))
    .flatMap(({ subject }) => subject && !subject.silent ? subject : []);
}

function placeOf({ doc, line }: { doc?: string; line?: number }): string {
  return `${doc}:${line}`;
}

/** On its own command, and anywhere in its program. */
function keysOf({ command, name }: Subject): [string, string] {
  return [`${command} ${name}`, `${command.split(" ")[0]} * ${name}`];
}

function range(doc: string | undefined, line: number, endLine = line): string[] {
  return Array.from({ length: endLine - line + 1 }, (_, index) => placeOf({ doc, line: line + index }));
}

/** The lines of commands that exited 0, and the lines that a finding from running covers. */
function linesOf(all: readonly Check[]): { passed: Set<string>; alarms: Map<string, Finding> } {
  const checks = all.filter(({ kind }) => kind !== "flag-check" && kind !== "doc-coverage");
  const alarms = new Map<string, Finding>();
  for (const finding of checks.flatMap(({ findings }) => findings)) {
    const { doc, line, endLine, fix } = finding;
    if (line === undefined) continue;
    const start = fix?.line ?? line;
    const shown = fix?.output ? range(doc, start, start + fix.find.split("\n").length - 1) : [];
    for (const place of [...range(doc, line, endLine), ...shown]) alarms.set(place, finding);
  }
  const passed = new Set<string>();
  for (const check of checks) {
    for (const step of check.steps ?? []) {
      for (const { line, endLine, status, code } of step.lines) {
        const places = range(step.doc ?? check.doc, line, endLine);
        const alarm = places.map((place) => alarms.get(place)).find((finding) => finding !== undefined);
        if (alarm) places.forEach((place) => alarms.set(place, alarms.get(place) ?? alarm));
        else if (status === "PASS" && code === 0) places.forEach((place) => passed.add(place));
      }
    }
  }
  return { passed, alarms };
}

/** Gives findings from running, and their lines, what the drift findings on the same commands knew. */
function withDriftDetails(check: Check, driftByAlarm: ReadonlyMap<Finding | undefined, DriftFinding>): Check {
  const explained = new Map<string, Finding>();
  const findings = check.findings.map((finding) => {
    const drift = driftByAlarm.get(finding);
    if (!drift || !EXPLICABLE.has(finding.reason) || (finding.fix && !finding.fix.guess)) return finding;
    const fix = drift.fix ? { ...drift.fix, line: drift.line } : finding.fix;
    // The help and the parser's own answer have shown what the failure alone could not.
    const proof = finding.status === "SUSPECT" && drift.reason === "unknown-flag" &&
      { status: "FAIL", proof: "rejected", assumptions: undefined } as const;
    const better = { ...finding, ...proof, reason: drift.reason, detail: drift.detail, ...fix && { fix } };
    explained.set(placeOf(finding), better);
    return better;
  });
  if (explained.size === 0) return check;
  const steps = check.steps?.map((step) => ({
    ...step,
    lines: step.lines.map((line) => {
      const finding = explained.get(placeOf({ doc: step.doc ?? check.doc, line: line.line }));
      return finding ? { ...line, status: finding.status, reason: finding.reason, detail: finding.detail } : line;
    }),
  }));
  return {
    ...check,
    status: worst([check.status, ...findings.map(({ status }) => status)]),
    findings,
    ...steps && { steps },
  };
}
