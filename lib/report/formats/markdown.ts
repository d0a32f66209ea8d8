import { Buffer } from "node:buffer";
import type { ComparedReport } from "../../baseline/baseline.ts";
import { type Strictness, tally } from "../../judge/outcome.ts";
import type { Check } from "../../judge/result.ts";
import { findingsOf, type HeldFinding, placeOf, rerunCommand } from "../place.ts";
import { clip, clipLines, duration, oneLine, printable } from "../text.ts";
import { countsOf, describeFix, fixLabel, groundsOf, meaningOf, notesOf, verdictOf } from "../wording.ts";

const MARKS = { passed: "✅", failed: "❌", unsettled: "⚠️" } as const;
const CUT_SHORT = "\n_Cut short to fit. The JSON report holds everything._\n";

/** GitHub-flavoured Markdown. Past `mostBytes` it ends early, between two parts; findings come before the table. */
export function markdownReport(report: ComparedReport, strictness: Strictness, mostBytes = Infinity): string {
  const { tone, headline, explanation } = verdictOf(report, strictness);
  const findings = findingsOf(report).filter(({ finding }) => !finding.preexisting).sort((a, b) =>
    Number(!!a.finding.baselined) - Number(!!b.finding.baselined)
  );
  const old = findingsOf(report).filter(({ finding }) => finding.preexisting);
  const skips = tally(report).skippedBy.map(({ reason, count }) => row([`${count}`, reason, meaningOf(reason)]));
  const parts = [
    `## ${MARKS[tone]} kibble: ${headline}\n\n${
      [countsOf(report), explanation].filter(Boolean).map(text).join(". ")
    }.\n`,
    ...findings.map(findingSection),
    ...section("Fixed by this change", "", (report.fixedSinceBase ?? []).map((place) => `- ${codeSpan(place)}\n`)),
    ...section("There before this change", "", old.map(oneLineFor)),
    ...section("Checks", header(["Repo", "Kind", "Status", "Time", "Where", "Detail"]), report.checks.map(checkRow)),
    ...section("Skipped lines", header(["Lines", "Reason", "Meaning"]), skips),
    ...section("Notes", "", [...report.warnings, ...notesOf(report)].map((note) => `- ${text(note)}\n`)),
  ];
  let room = mostBytes - Buffer.byteLength(CUT_SHORT);
  const overflow = parts.findIndex((part) => (room -= Buffer.byteLength(part)) < 0);
  if (overflow === 0) return "";
  return overflow < 0 ? parts.join("") : parts.slice(0, overflow).join("") + CUT_SHORT;
}

function findingSection(held: HeldFinding): string {
  const { status, baselined, detail, cmd, code, diff, output, fix, hint } = held.finding;
  const evidence = diff ?? output;
  const grounds = groundsOf(held.finding);
  const rerun = rerunCommand(held);
  const facts = [
    code !== undefined && `- Exit code: ${code}`,
    grounds && `- ${grounds.label === "proof" ? "Proof" : "Doubt"}: ${text(grounds.text)}`,
    fix &&
    `- ${fixLabel(fix).replace(/^./, (first) => first.toUpperCase())}: ${text(describeFix(fix, held.finding.line))}`,
    hint && `- Hint: ${text(hint)}`,
    rerun && `- Rerun: ${codeSpan(rerun)}`,
  ];
  return [
    `\n### ${status} ${codeSpan(placeOf(held.check, held.finding))}${baselined ? " (in the baseline)" : ""}`,
    text(detail),
    cmd && fenced(cmd, "sh"),
    evidence?.trim() && fenced(evidence, diff ? "diff" : "text"),
    facts.filter(Boolean).join("\n"),
  ].filter(Boolean).join("\n\n") + "\n";
}

function oneLineFor({ check, finding }: HeldFinding): string {
  return `- ${finding.status} ${codeSpan(placeOf(check, finding))}: ${text(finding.detail)}\n`;
}

function section(title: string, lead: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`\n### ${title}\n\n${lead}`, ...items];
}

function checkRow({ repo, kind, status, seconds, doc, line, detail }: Check): string {
  return row([repo, kind, status, duration(seconds), [doc, line].filter(Boolean).join(":"), detail]);
}

function header(names: readonly string[]): string {
  return `${row(names)}|${" --- |".repeat(names.length)}\n`;
}

function row(cells: readonly string[]): string {
  return `| ${cells.map(text).join(" | ")} |\n`;
}

/** Nothing in it becomes markup, a link, a mention or a new block. Plain `code spans` stay, as they hold only text. */
function text(untrusted: string): string {
  return clip(oneLine(untrusted), 1000).replace(
    /(?<!`)(`[^`|]+`)(?!`)|[\\`*_[\]<>|~&#@$!]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d{1,9})[.)](?= |$)/gi,
    (special, span) => span ?? `\\${special}`,
  );
}

function codeSpan(untrusted: string): string {
  const content = oneLine(untrusted);
  const ticks = backticksAround(content, 1);
  return ticks.length > 1 ? `${ticks} ${content} ${ticks}` : ticks + content + ticks;
}

function fenced(untrusted: string, language: string): string {
  const content = clipLines(printable(untrusted).trimEnd().split("\n"), 40).map((line) => clip(line, 400)).join("\n");
  const fence = backticksAround(content, 3);
  return `${fence}${language}\n${content}\n${fence}`;
}

function backticksAround(content: string, least: number): string {
  return "`".repeat((content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}
