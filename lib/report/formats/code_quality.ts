import { failsRun, type Strictness } from "../../judge/outcome.ts";
import type { Finding, Report } from "../../judge/result.ts";
import { clip, jsonText, oneLine } from "../text.ts";
import { describeFix, fixLabel } from "../wording.ts";
import { filedFindings } from "./fingerprint.ts";

/** GitLab's Code Quality report, which is a list of Code Climate issues. */
export function codeQualityReport(report: Report, strictness: Strictness): string {
  return jsonText(
    filedFindings(report).map(({ finding, path, fingerprint }) => {
      const { status, detail, fix, reason, line, endLine } = finding;
      return {
        type: "issue",
        check_name: reason,
        description: clip(
          oneLine(`${status}: ${detail}${fix ? ` (${fixLabel(fix)}: ${describeFix(fix, line)})` : ""}`),
          1000,
        ),
        categories: ["Bug Risk"],
        severity: severityOf(finding, strictness),
        fingerprint,
        location: { path, lines: { begin: line || 1, end: endLine || line || 1 } },
      };
    }),
  );
}

function severityOf({ status, baselined }: Finding, strictness: Strictness): string {
  if (baselined) return "info";
  return status === "ERROR" ? "critical" : failsRun(status, strictness) ? "major" : "minor";
}
