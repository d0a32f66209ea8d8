import { type LineResult, worst } from "../../judge/result.ts";
import { overruleFor } from "../overrule.ts";
import { duration } from "../text.ts";
import { type Content, type Markup, markup } from "./markup.ts";
import { type Mark, numbers, type Page } from "./pages.ts";
import { badge, evidence, explanation, remedies, toneOf } from "./parts.ts";

/** The document's source, which reads the same in every markup and can hold nothing active. */
export function documentSection({ path, text, headings, marks }: Page, id: string): Markup {
  const source = (from: number, to: number) =>
    text && numbers(from, Math.min(to, text.length)).map((line) => row(line, text[line - 1], headings.has(line)));
  const body = marks.map((mark, index) => [
    source((marks[index - 1]?.endLine ?? 0) + 1, mark.line - 1),
    marked(mark, source(mark.line, mark.endLine) ?? reportedRows(mark), `${id}-${mark.line}`),
  ]);
  return markup`<section class="page" id="${id}"><h2>${path} ${
    !text && markup`<small>only the lines in the report</small>`
  }</h2>
<div class="document">${body}${source((marks.at(-1)?.endLine ?? 0) + 1, Infinity)}</div></section>\n`;
}

function row(line: number, text: string, heading = false): Markup {
  return markup`<div class="row${heading && " heading"}" data-line="${line}"><span>${text}</span></div>\n`;
}

function reportedRows({ line, results, findings }: Mark): Markup[] {
  const commands = results.length > 0 ? results : [{ line, cmd: findings[0].finding.cmd ?? "…" }];
  return commands.flatMap(({ line, cmd }) => cmd.split("\n").map((text, index) => row(line + index, text)));
}

function marked({ results, findings, idle }: Mark, rows: Content, id: string): Markup {
  if (idle) return markup`<div class="marked idle skipped"><div>${rows}</div><small>${idle}</small></div>\n`;
  const status = worst([...results, ...findings.map(({ finding }) => finding)].map(({ status }) => status));
  const printed = results.some(({ output }) => output);
  const about = [
    findings.map(({ finding }) => [explanation(finding), (finding.diff || !printed) && evidence(finding)]),
    results.map(resultNotes),
    findings.map(remedies),
  ];
  return markup`<details class="marked ${toneOf(status)}" id="${id}"><summary><div>${rows}</div>${
    badge(status)
  }</summary>
<div class="about">${about}</div></details>\n`;
}

function resultNotes({ status, reason, detail, code, seconds, output }: LineResult): Content {
  const facts = [code !== undefined && `exit code ${code}`, seconds !== undefined && duration(seconds)].filter(Boolean);
  return [
    status === "SKIP" &&
    markup`<p>${detail} <small>${reason}</small></p><p><b>to run it:</b> ${overruleFor(reason)}</p>`,
    status === "PASS" && detail && markup`<p>${detail}</p>`,
    facts.length > 0 && markup`<p><small>${facts.join(", ")}${!output && ", no output"}</small></p>`,
    evidence({ output }),
  ];
}
