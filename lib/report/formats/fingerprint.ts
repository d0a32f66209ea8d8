import { createHash } from "node:crypto";
import { knownFinding } from "../../baseline/baseline.ts";
import type { Report } from "../../judge/result.ts";
import { findingsOf, forgePaths, type HeldFinding } from "../place.ts";

interface FiledFinding extends HeldFinding {
  /** Forges show nothing that lacks a file, so a finding about no document is filed under the README. */
  readonly path: string;
  /** Unique in the report, and the same after the line has moved. */
  readonly fingerprint: string;
}

export function filedFindings(report: Report): FiledFinding[] {
  const pathOf = forgePaths(report);
  const seen = new Map<string, number>();
  return findingsOf(report).map(({ check, finding }) => {
    const path = pathOf(check, finding.doc ?? check.doc ?? "README.md");
    const key = JSON.stringify([path, finding.reason, knownFinding(check, finding).text]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { check, finding, path, fingerprint: createHash("sha256").update(key + seen.get(key)).digest("hex") };
  });
}
