import type { ComparedReport } from "../../baseline/baseline.ts";
import { failsRun, type Strictness } from "../../judge/outcome.ts";
import { clip, jsonText, printable } from "../text.ts";
import { describeFinding, meaningOf } from "../wording.ts";
import { filedFindings } from "./fingerprint.ts";

/** SARIF 2.1.0, with all that GitHub's code scanning requires. A rule is a reason. */
export function sarifReport(report: ComparedReport, strictness: Strictness): string {
  const findings = filedFindings(report);
  const reasons = [...new Set(findings.map(({ finding }) => finding.reason))];
  const rules = reasons.map((id) => {
    const meaning = { text: meaningOf(id) };
    const help = { text: `${meaning.text}. Run \`kibble DOC:LINE\` to check the line again.` };
    return { id, shortDescription: meaning, fullDescription: meaning, help };
  });
  const results = findings.map(({ finding, path, fingerprint }) => ({
    ruleId: finding.reason,
    ruleIndex: reasons.indexOf(finding.reason),
    level: finding.baselined ? "note" : failsRun(finding.status, strictness) ? "error" : "warning",
    message: { text: messageText(`${finding.status}: ${describeFinding(finding)}`) },
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: path.toWellFormed().split("/").map(encodeURIComponent).join("/") },
        region: { startLine: finding.line || 1, endLine: finding.endLine || finding.line || 1 },
      },
    }],
    partialFingerprints: { "kibble/v1": fingerprint },
    baselineState: report.baseline && (finding.baselined ? "unchanged" : "new"),
    properties: { status: finding.status },
  }));
  const executionSuccessful = !report.run.interrupted && report.checks.every(({ status }) => status !== "ERROR");
  const { shard } = report.run;
  return jsonText({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "kibble", version: report.run.kibble, rules } },
      // Uploads for one commit replace each other unless their categories differ.
      automationDetails: shard && { id: `kibble/shard-${shard.index}/` },
      invocations: [{
        executionSuccessful,
        toolExecutionNotifications: report.warnings.map((text) => ({
          level: "warning",
          message: { text: messageText(text) },
        })),
      }],
      results,
    }],
  });
}

/** SARIF reads `[text](target)` in a plain message as a link, and `{0}` as a placeholder. */
function messageText(text: string): string {
  return clip(printable(text), 4000).replace(/\](?=\()/g, "\\]").replace(/\{\d+\}/g, "{$&}");
}
