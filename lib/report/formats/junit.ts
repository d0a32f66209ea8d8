import { failsRun, linesOf, type Strictness } from "../../judge/outcome.ts";
import { type Check, type Finding, isAlarm, type Report } from "../../judge/result.ts";
import { forgePaths } from "../place.ts";
import { clip, markupText, oneLine } from "../text.ts";
import { describeFinding, verdictOf } from "../wording.ts";

interface Case {
  readonly name: string;
  readonly doc?: string;
  readonly seconds?: number;
  readonly output?: string;
  readonly outcome?: {
    readonly tag: "failure" | "error" | "skipped";
    readonly message: string;
    readonly text?: string;
  };
}

/** A suite for each check, and a case for each line. A finding that does not fail the run is a skipped case. */
export function junitReport(report: Report, strictness: Strictness): string {
  const pathOf = forgePaths(report);
  const suites = report.checks.map((check) => ({
    name: [check.repo, check.kind, check.doc].filter(Boolean).join(" "),
    seconds: check.seconds,
    cases: casesOf(check, strictness).map((each) => ({ ...each, doc: each.doc && pathOf(check, each.doc) })) as Case[],
  }));
  // A run that verified nothing must not look green, and Jenkins refuses a report with no case.
  const { tone, headline, explanation } = verdictOf(report, strictness);
  if (tone === "unsettled" || suites.length === 0) {
    const tag = tone === "unsettled" ? "error" : "skipped";
    suites.push({ name: "kibble", seconds: 0, cases: [{ name: headline, outcome: { tag, message: explanation } }] });
  }
  const unique = uniqueNames();
  return [
    `<?xml version="1.0" encoding="UTF-8"?>`,
    `<testsuites${
      attributes({ name: "kibble", ...totals(suites.flatMap(({ cases }) => cases)), skipped: undefined })
    }>`,
    ...suites.flatMap(({ name, seconds, cases }) => [
      `  <testsuite${attributes({ name, ...totals(cases), time: seconds.toFixed(3) })}>`,
      ...cases.map((each) => testcase(name, { ...each, name: unique(name, each.name) })),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function casesOf(check: Check, strictness: Strictness): Case[] {
  const outcomeOf = (finding: Finding): Case["outcome"] => {
    const fails = !finding.baselined && failsRun(finding.status, strictness);
    const tag = !fails ? "skipped" : finding.status === "ERROR" ? "error" : "failure";
    const message = `${finding.status}${finding.baselined ? " (in the baseline)" : ""}: ${finding.detail}`;
    return { tag, message, text: describeFinding(finding) };
  };
  const nameOf = (doc?: string, line?: number, text = "") =>
    `${[doc, line].filter(Boolean).join(":")} ${clip(oneLine(text), 120)}`.trim();
  const unplaced = Map.groupBy(check.findings, ({ doc, line }) => `${doc}:${line}`);
  const cases = linesOf(check).map(({ doc, result }): Case => {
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

function testcase(classname: string, { name, doc, seconds = 0, output, outcome }: Case): string {
  const children = [
    outcome && element(outcome.tag, { message: outcome.message }, outcome.text ?? outcome.message),
    output && element("system-out", {}, output),
  ].filter(Boolean).map((child) => `\n      ${child}`).join("");
  const own = attributes({ classname, name, file: doc || undefined, time: seconds.toFixed(3) });
  return `    <testcase${own}>${children && `${children}\n    `}</testcase>`;
}

/** GitLab keeps only the first of two cases whose names differ in punctuation alone. */
function uniqueNames(): (suite: string, name: string) => string {
  const seen = new Map<string, number>();
  return (suite, name) => {
    const key = `${suite} ${name}`.toLowerCase().replace(/[^a-z\d]+/g, "-");
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    return times === 1 ? name : `${name} (${times})`;
  };
}

function totals(cases: readonly Case[]): Record<string, number> {
  const tagged = (tag: string) => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  return { tests: cases.length, failures: tagged("failure"), errors: tagged("error"), skipped: tagged("skipped") };
}

function element(tag: string, own: Record<string, string>, text: string): string {
  return `<${tag}${attributes(own)}>${markupText(text)}</${tag}>`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values).filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${markupText(oneLine(`${value}`))}"`).join("");
}
