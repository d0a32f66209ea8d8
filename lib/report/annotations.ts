import { failsRun, type Strictness } from "../judge/outcome.ts";
import { type Report, STATUSES } from "../judge/result.ts";
import { findingsOf, forgePaths, type HeldFinding } from "./place.ts";
import { clip, count, printable } from "./text.ts";
import { describeFinding, verdictOf } from "./wording.ts";

/** GitHub shows no more of one level from one step, and cuts a longer message. */
const MOST_OF_A_LEVEL = 10;
const MOST_CHARACTERS = 4000;

/** GitHub workflow commands, one to a line: an error for what fails the run, and a warning for the rest. */
export function annotations(report: Report, strictness: Strictness): string {
  const pathOf = forgePaths(report);
  const annotate = (level: string, { check, finding }: HeldFinding) => {
    const { doc, line, endLine, status, reason } = finding;
    const place = doc ? { file: pathOf(check, doc), line, endLine: line && endLine } : {};
    return command(level, { ...place, title: `kibble: ${status} ${reason}` }, describeFinding(finding));
  };
  const fresh = findingsOf(report).filter(({ finding }) => !finding.baselined)
    .sort((a, b) => STATUSES.indexOf(a.finding.status) - STATUSES.indexOf(b.finding.status));
  const levels = Map.groupBy(fresh, ({ finding }) => failsRun(finding.status, strictness) ? "error" : "warning");
  const lines = [...levels].flatMap(([level, all]) =>
    all.slice(0, MOST_OF_A_LEVEL).map((held) => annotate(level, held))
  );
  const hidden = fresh.length - lines.length;
  if (hidden > 0) {
    lines.push(command("notice", { title: "kibble" }, `${count(hidden, "more finding")} in the job summary`));
  }
  const { tone, headline, explanation } = verdictOf(report, strictness);
  if (tone === "unsettled") lines.push(command("error", { title: `kibble: ${headline}` }, explanation));
  return lines.join("");
}

function command(level: string, properties: Record<string, string | number | undefined>, message: string): string {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encode(`${value}`, /[%\n:,]/g)}`);
  return `::${level} ${given.join(",")}::${encode(clip(printable(message), MOST_CHARACTERS), /[%\n]/g)}\n`;
}

function encode(text: string, special: RegExp): string {
  return printable(text).replaceAll("##[", "## [").replace(special, encodeURIComponent);
}
