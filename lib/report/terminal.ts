import type { ComparedReport } from "../baseline/baseline.ts";
import { linesOf, type Strictness, type Tally, tally } from "../judge/outcome.ts";
import type { Check, Report } from "../judge/result.ts";
import { diagnostic, type DiagnosticOptions, headline } from "./diagnostic.ts";
import { listing } from "./listing.ts";
import { type Paint, paintStatus, type Screen } from "./paint.ts";
import { findingsOf, placeOf } from "./place.ts";
import { alignColumns } from "./table.ts";
import { clip, clipLines, duration, oneLine, paragraphs, printable } from "./text.ts";
import { countsOf, meaningOf, notesOf, verdictOf } from "./wording.ts";

type TerminalOptions = Screen & DiagnosticOptions & Strictness;

const TONE_INKS = { passed: "green", failed: "red", unsettled: "yellow" } as const;

/** The table, then each finding, then the counts: what matters most ends up nearest the prompt. */
export function terminalReport(report: ComparedReport, options: TerminalOptions): string {
  const { paint, verbose } = options;
  const findings = findingsOf(report);
  const brief = ({ finding }: typeof findings[number]) =>
    (finding.baselined || finding.status === "SUSPECT" && !options.strict) && !verbose;
  return paragraphs([
    table(report.checks, options),
    ...verbose ? report.checks.map((check) => everyLine(check, paint)) : [],
    verbose ? leftOutLines(report.leftOut, paint) : [],
    verbose ? phaseLines(report.run.phases, paint) : [],
    findings.filter(brief).map((held) =>
      (held.finding.baselined ? `${paint(held.finding.preexisting ? "preexisting:" : "baseline:", "dim")} ` : "") +
      headline(held, paint)
    ),
    ...findings.filter((held) => !brief(held)).map((held) => diagnostic(held, options)),
    [
      ...report.warnings.map((warning) => warningLine(warning, paint)),
      ...notesOf(report).map((note) => `${paint("note:", "cyan", "bold")} ${oneLine(note)}`),
    ],
    closing(report, options),
  ]);
}

function table(checks: readonly Check[], { paint, columns }: Screen): string[] {
  if (checks.length === 0) return [];
  const [header, ...rows] = alignColumns([
    ["REPO", "KIND", "STATUS", "TIME", "WHERE"],
    ...checks.map((check) => [
      oneLine(check.repo),
      oneLine(check.kind),
      paintStatus(paint, check.status),
      paint(duration(check.seconds), "dim"),
      oneLine([check.doc, check.kind !== "example" && check.line].filter(Boolean).join(":")),
    ]),
  ], [3]);
  const room = columns ? Math.max(24, columns - header.length - 2) : Infinity;
  return [
    paint(`${header}  DETAIL`, "dim"),
    ...rows.map((row, index) => `${row}  ${clip(oneLine(checks[index].detail), room)}`.trimEnd()),
  ];
}

function everyLine(check: Check, paint: Paint): string[] {
  const lines = linesOf(check);
  if (lines.length === 0) return [];
  const width = lines.reduce((widest, { result }) => Math.max(widest, result.status.length), 0);
  const list = listing(paint, width);
  const about = [check.kind, check.image].filter(Boolean).join(" in ");
  return [
    `${paint(oneLine(placeOf(check, { doc: check.doc })), "bold")} ${paint(oneLine(about), "dim")}`,
    ...lines.flatMap(
      ({ doc, result: { line, status, cmd, code, seconds, reason, detail, output = "", assumptions = [] } }) => {
        const aside = [doc !== check.doc && doc, code && `exit ${code}`, seconds !== undefined && duration(seconds)];
        const printed = output.trim() === "" ? [] : clipLines(printable(output).trimEnd().split("\n"), 10);
        return [
          list.line({ line, cmd, label: paintStatus(paint, status, width), aside: aside.filter(Boolean).join(", ") }),
          ...printed.map((text) => list.under(paint(`│ ${clip(text, 400)}`, "dim"))),
          ...assumptions.map((text) => list.under(paint(`assuming that ${oneLine(text)}`, "dim"))),
          ...status === "SKIP" ? list.skip(reason, detail) : [],
          ...status === "PASS" && detail && seconds !== undefined ? [list.under(paint(oneLine(detail), "dim"))] : [],
        ];
      },
    ),
  ];
}

function phaseLines(phases: Report["run"]["phases"], paint: Paint): string[] {
  if (!phases) return [];
  const rows = Object.entries(phases).map(([name, seconds]) => [duration(seconds).padStart(7), oneLine(name)]);
  return [
    `${paint("Time by phase", "bold")} ${paint("containers work side by side, so these overlap", "dim")}`,
    ...alignColumns(rows).map((row) => row.trimEnd()),
  ];
}

function closing(report: Report, options: TerminalOptions): string[] {
  const { paint } = options;
  const { runtime, seconds } = report.run;
  const facts = [runtime !== "none" && oneLine(runtime), seconds !== undefined && duration(seconds)].filter(Boolean);
  const { tone, headline, explanation } = verdictOf(report, options);
  return [
    countsOf(report) + (facts.length > 0 ? paint(` (${facts.join(", ")})`, "dim") : ""),
    ...skipTable(tally(report).skippedBy, paint),
    paint(headline, TONE_INKS[tone], "bold") + (explanation && `: ${oneLine(explanation)}`),
  ];
}

export function leftOutLines(pages: Report["leftOut"], paint: Paint): string[] {
  if (!pages) return [];
  return [
    `${paint("Pages left out", "bold")} ${
      paint("to read one, name it, or list it under examples.docs in .kibble.yml", "dim")
    }`,
    ...pages.map(({ doc, why }) => `  ${oneLine(doc)}  ${paint(oneLine(why), "dim")}`),
  ];
}

export function skipTable(skippedBy: Tally["skippedBy"], paint: Paint): string[] {
  return alignColumns(
    skippedBy.map((
      { reason, count },
    ) => [`${count}`.padStart(5), oneLine(reason), paint(oneLine(meaningOf(reason)), "dim")]),
  ).map((row) => row.trimEnd());
}

export function warningLine(warning: string, paint: Paint): string {
  return `${paint("warning:", "yellow", "bold")} ${oneLine(warning)}`;
}
