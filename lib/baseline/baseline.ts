import { countRepositories, distinctLines, isInstall, type PlacedLine } from "../judge/outcome.ts";
import type { Alarm, Check, Finding, Report } from "../judge/result.ts";
import { asRegression, failedTwice, withFindings } from "../judge/revise.ts";

/** A baseline holds no line numbers, so that editing a document around a finding does not make it new. */
export interface Baseline {
  readonly version: 1;
  /** An entry that stands twice allows two such findings. */
  readonly findings: readonly KnownFinding[];
  readonly verified: readonly Entry[];
}

export interface Entry {
  readonly repo: string;
  readonly doc?: string;
  /** The documented text, or what was said about it where there is none. */
  readonly text: string;
}

export interface KnownFinding extends Entry {
  readonly status: Alarm;
  readonly reason: string;
}

export interface ComparedReport extends Report {
  /** For `kibble merge`: the run had `--strict`, or a flag or DOC:LINE left lines of its documents out. */
  readonly run: Report["run"] & { readonly strict?: boolean; readonly narrowed?: boolean };
  /** Set under `--baseline`. */
  readonly baseline?: { readonly fixed: readonly KnownFinding[] };
}

/**
 * What a run looked at, and so what its silence means: whole repositories, whole documents, or only the lines that it
 * reports.
 */
export type Coverage = "repositories" | "documents" | "lines";

/** Marks the findings that the baseline holds, names those that are fixed, and reports lines that slipped into SKIP. */
export function compareWithBaseline(report: Report, baseline: Baseline, coverage: Coverage): ComparedReport {
  const keys = keysFor(report, baseline);
  const known = Map.groupBy(baseline.findings, keys.finding);
  const failsThere = (entry: KnownFinding) =>
    baseline.findings.filter((old) => old.status === "FAIL" && keys.text(old) === keys.text(entry));
  const take = (entry: KnownFinding) =>
    [entry, ...entry.status === "SUSPECT" ? failsThere(entry) : []].some((one) => known.get(keys.finding(one))?.pop());
  const [verified, troubled] = [baseline.verified, baseline.findings].map((entries) => new Set(entries.map(keys.text)));
  const onlyPassed = (entry: Entry) => verified.has(keys.text(entry)) && !troubled.has(keys.text(entry));
  const slipped = Map.groupBy(slippedLines(report, baseline, keys), ({ check }) => check);
  const checks = report.checks.map((check): Check => {
    const marked = check.findings.map(({ baselined: _, ...finding }) =>
      isRecordable(finding) && take(knownFinding(check, finding)) || finding.preexisting
        ? { ...finding, baselined: true }
        : finding.status === "SUSPECT" && failedTwice(finding) && onlyPassed(knownFinding(check, finding))
        ? asRegression(finding)
        : finding
    );
    const added = (slipped.get(check) ?? []).map(noLongerVerified);
    return withFindings(check, [
      ...marked,
      ...added.filter((gap) => !marked.some(({ doc, line }) => doc === gap.doc && line === gap.line)),
    ]);
  });
  // A line that is now skipped, or broken in another way, is not fixed.
  const unsettled = new Set([
    ...distinctLines(report).filter(({ result }) => result.status === "SKIP").map(entryOf),
    ...checks.flatMap((check) => check.findings.filter((f) => !f.baselined).map((f) => knownFinding(check, f))),
  ].map(keys.text));
  const covered = coveredBy(report, coverage, keys);
  const fixed = [...known.values()].flat().filter((entry) => covered(entry) && !unsettled.has(keys.text(entry)));
  return { ...report, checks, baseline: { fixed } };
}

/** Today's findings and verified lines, and whatever of `previous` this run did not look at. */
export function recordBaseline(report: Report, previous: Baseline | undefined, coverage: Coverage): Baseline {
  const old = previous ?? { version: 1, findings: [], verified: [] };
  const keys = keysFor(report, old);
  const covered = coveredBy(report, coverage, keys);
  const update = <T extends Entry>(before: readonly T[], today: readonly T[]) => {
    const seen = new Set(today.map(keys.text));
    const kept = before.filter((entry) => !covered(entry) && !seen.has(keys.text(entry)));
    return sorted([...kept, ...today].map((entry) => ({ ...entry, repo: keys.soleName ?? entry.repo })));
  };
  const findings = report.checks.flatMap((check) =>
    check.findings.filter(isRecordable).map((f) => knownFinding(check, f))
  );
  const verified = distinctLines(report).filter(({ verified }) => verified).map(entryOf);
  return { version: 1, findings: update(old.findings, findings), verified: update(old.verified, verified) };
}

interface Keys {
  /** Set when one repository is compared with one: then its folder's name, which each clone chooses, plays no part. */
  readonly soleName?: string;
  repo(entry: { readonly repo: string }): string;
  doc(entry: Omit<Entry, "text">): string;
  text(entry: Entry): string;
  finding(entry: KnownFinding): string;
}

function keysFor(report: Report, baseline: Baseline): Keys {
  const names = new Set([...baseline.findings, ...baseline.verified].map(({ repo }) => repo));
  const [soleName] = names.size === 1 && countRepositories(report.checks) === 1 ? names : [];
  const repo: Keys["repo"] = (entry) => soleName ?? entry.repo;
  const doc: Keys["doc"] = (entry) => JSON.stringify([repo(entry), entry.doc ?? ""]);
  const text: Keys["text"] = (entry) => doc(entry) + JSON.stringify(entry.text);
  // Whether a failure can be proved may change with the machine, and it is the same failure either way.
  const finding: Keys["finding"] = (entry) =>
    `${text(entry)} ${entry.status === "SUSPECT" ? "FAIL" : entry.status} ${entry.reason}`;
  return { soleName, repo, doc, text, finding };
}

function coveredBy(report: Report, coverage: Coverage, keys: Keys): (entry: Entry) => boolean {
  const lines = distinctLines(report).filter(({ result }) => result.status !== "ERROR");
  const judged = new Set(lines.filter(({ result }) => result.reason !== "not-selected").map(entryOf).map(keys.text));
  const complete = coverage !== "lines" && !report.run.interrupted &&
    report.checks.every(({ status }) => status !== "ERROR");
  const repos = new Set(report.checks.map(keys.repo));
  const docs = new Set(report.checks.filter(({ kind }) => !isInstall(kind)).map(keys.doc));
  return (entry) =>
    judged.has(keys.text(entry)) ||
    complete && (coverage === "repositories" ? repos.has(keys.repo(entry)) : docs.has(keys.doc(entry)));
}

/** Skipped lines that the baseline has as verified more often than this run does. */
function slippedLines(report: Report, baseline: Baseline, keys: Keys): PlacedLine[] {
  const owed = Map.groupBy(baseline.verified, keys.text);
  const settle = (line: PlacedLine) => owed.get(keys.text(entryOf(line)))?.pop();
  const lines = distinctLines(report);
  lines.filter(({ verified }) => verified).forEach(settle);
  const alarmed = new Set(
    report.checks.flatMap(({ repo, findings }) => findings.map((f) => `${repo}/${f.doc}:${f.line}`)),
  );
  return lines.filter((line) => {
    const { status, reason } = line.result;
    // A flag left the line out, or the line that it needs already gives the alarm.
    if (status !== "SKIP" || reason === "not-selected" || reason === "depends-on-failed") return false;
    return settle(line) && !alarmed.has(`${line.check.repo}/${line.doc}:${line.result.line}`);
  });
}

export function noLongerVerified({ doc, result: { line, endLine, cmd, reason, detail } }: PlacedLine): Finding {
  const why = [reason, detail].filter(Boolean).join(": ");
  const said = `this line used to be verified, and is now skipped (${why})`;
  return { status: "GAP", doc, line, endLine, cmd, reason: "no-longer-verified", detail: said };
}

/** An ERROR is kibble's trouble, not the document's, so no baseline excuses it. */
function isRecordable({ status, reason }: Finding): boolean {
  return status !== "ERROR" && reason !== "no-longer-verified";
}

export function knownFinding({ repo }: Check, { doc, status, reason, cmd, detail }: Finding): KnownFinding {
  return { repo, doc, status, reason, text: cmd ?? detail.replace(/(\blines? |:)\d+/g, "$1N") };
}

function entryOf({ check, doc, result }: PlacedLine): Entry {
  return { repo: check.repo, doc, text: result.cmd };
}

/** By content, so that moving a section leaves the file as it was. */
function sorted<T extends Entry>(entries: readonly T[]): T[] {
  const key = ({ repo, doc, text }: Entry) => `${repo}\0${doc}\0${text}`;
  return entries.toSorted((a, b) => key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : 0);
}
