import type { ComparedReport } from "../../baseline/baseline.ts";
import { exitCode, type Strictness, tally } from "../../judge/outcome.ts";
import { findingsOf } from "../place.ts";
import { jsonText } from "../text.ts";

/** The report, with a summary so that scripts need not count for themselves. */
export function reportJson(report: ComparedReport, strictness: Strictness): string {
  const { strict } = strictness;
  const { verified, skipped, skippedBy } = tally(report);
  const findings = findingsOf(report);
  const baselined = findings.filter(({ finding }) => finding.baselined).length;
  const summary = {
    exitCode: report.run.interrupted ? undefined : exitCode(report, strictness),
    verified,
    skipped,
    skippedBy: Object.fromEntries(skippedBy.map(({ reason, count }) => [reason, count])),
    findings: findings.length - baselined,
    baselined,
  };
  return jsonText({ ...report, run: { ...report.run, strict: strict || undefined }, summary });
}
