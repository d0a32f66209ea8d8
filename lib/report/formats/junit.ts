import { failsRun, linesOf, type Strictness } from "../../judge/outcome.ts";
import { type Check, type Finding, isAlarm, type Report } from "../../judge/result.ts";
import { forgePaths } from "../place.ts";
import { type JunitCase, junitXml } from "../junit_xml.ts";
import { clip, oneLine } from "../text.ts";
import { describeFinding, verdictOf } from "../wording.ts";

/** A suite for each check, and a case for each line. A finding that does not fail the run is a skipped case. */
export function junitReport(report: Report, strictness: Strictness): string {
  const pathOf = forgePaths(report);
  const suites = report.checks.map((check) => ({
    name: [check.repo, check.kind, check.doc].filter(Boolean).join(" "),
    seconds: check.seconds,
    cases: casesOf(check, strictness).map((each) => ({
      ...each,
      doc: each.doc && pathOf(check, each.doc),
    })) as JunitCase[],
  }));
  // A run that verified nothing must not look green, and Jenkins refuses a report with no case.
  const { tone, headline, explanation } = verdictOf(report, strictness);
  if (tone === "unsettled" || suites.length === 0) {
    const tag = tone === "unsettled" ? "error" : "skipped";
    suites.push({ name: "kibble", seconds: 0, cases: [{ name: headline, outcome: { tag, message: explanation } }] });
  }
  return junitXml(suites);
}

function casesOf(check: Check, strictness: Strictness): JunitCase[] {
  const outcomeOf = (finding: Finding): JunitCase["outcome"] => {
    const fails = !finding.baselined && failsRun(finding.status, strictness);
    const tag = !fails ? "skipped" : finding.status === "ERROR" ? "error" : "failure";
    const message = `${finding.status}${finding.baselined ? " (in the baseline)" : ""}: ${finding.detail}`;
    return { tag, message, text: describeFinding(finding) };
  };
  const nameOf = (doc?: string, line?: number, text = "") =>
    `${[doc, line].filter(Boolean).join(":")} ${clip(oneLine(text), 120)}`.trim();
  const unplaced = Map.groupBy(check.findings, ({ doc, line }) => `${doc}:${line}`);
  const cases = linesOf(check).map(({ doc, result }): JunitCase => {
    const { line, endLine, cmd, status, seconds, output, reason, detail } = result;
    let finding;
    for (let at = line; at <= endLine && !finding && unplaced.size > 0; at++) {
      finding = unplaced.get(`${doc}:${at}`)?.shift();
    }
    const message = [isAlarm(status) ? `${status}, reported elsewhere` : reason, detail].filter(Boolean).join(": ");
    const outcome = finding ? outcomeOf(finding) : status === "PASS" ? undefined : { tag: "skipped" as const, message };
    const note = result.compared === false ? `[${detail}]\n` : "";
    return { name: nameOf(doc, line, cmd), doc, seconds, output: note + (output ?? ""), outcome };
  });
  for (const finding of [...unplaced.values()].flat()) {
    const { doc, line, cmd, reason } = finding;
    cases.push({ name: nameOf(doc, line, cmd ?? reason), doc, outcome: outcomeOf(finding) });
  }
  if (cases.length > 0) return cases;
  const outcome = check.status === "PASS" ? undefined : { tag: "skipped" as const, message: check.detail };
  return [{ name: check.kind, doc: check.doc, seconds: check.seconds, outcome }];
}
