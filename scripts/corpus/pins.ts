import { distinctLines } from "../../lib/judge/outcome.ts";
import type { Report } from "../../lib/judge/result.ts";

const COUNTS = ["pass", "skip", "fail", "gap", "drift", "other"] as const;
const COLUMNS = ["repo", "commit", "installs", "source", "release", ...COUNTS] as const;

/** A row of corpus/repos.tsv. `installs` are the kinds to run, or `first` for just the one that the rest needs, and `release` is what the installed program said it was. */
export type Pin = Readonly<Record<typeof COLUMNS[number], string>>;

export function parsePins(text: string): Pin[] {
  const [header, ...rows] = text.trim().split(/\r?\n/).map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index] ?? ""])) as Pin);
}

export function formatPins(pins: readonly Pin[]): string {
  return [COLUMNS, ...pins.map((pin) => COLUMNS.map((name) => pin[name]))].map((row) => `${row.join("\t")}\n`).join("");
}

/** The row that a report would give. */
export function measure(pin: Pin, report: Report): Pin {
  const lines = distinctLines(report).map(({ result }) => result.status);
  const findings = report.checks.flatMap((check) => check.findings).map(({ status }) => status);
  const count = (statuses: readonly string[], ...wanted: string[]) =>
    String(statuses.filter((status) => wanted.includes(status)).length);
  const published = report.checks.filter((check) => check.source === "published");
  return {
    ...pin,
    release: published.map((check) => check.smoke?.match(/\d+\.\d+[\w.-]*/)?.[0]).find(Boolean) ?? "-",
    pass: count(lines, "PASS"),
    skip: count(lines, "SKIP"),
    fail: count(findings, "FAIL"),
    gap: count(findings, "GAP"),
    drift: count(findings, "DRIFT"),
    other: count(findings, "ERROR", "TIMEOUT", "PASS-BUILD"),
  };
}

/** What moved and why, or undefined. The documents are pinned, so only the release or kibble can have changed. */
export function movement(pinned: Pin, now: Pin): string | undefined {
  const moved = COUNTS.filter((name) => pinned[name] !== now[name]).map((name) =>
    `${name} ${pinned[name]} -> ${now[name]}`
  );
  if (moved.length === 0) return undefined;
  const isUnnumbered = now.release === "-" && now.source === "auto" && now.installs !== "git-clone";
  const cause = pinned.release !== now.release
    ? `a new release of the project (${pinned.release} -> ${now.release})`
    : `a change in kibble or its images${
      isUnnumbered ? ", unless the project, which prints no version, has a new release" : ""
    }`;
  return `${moved.join(", ")}: ${cause}`;
}
