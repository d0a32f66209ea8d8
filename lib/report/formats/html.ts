import { createHash } from "node:crypto";
import type { ComparedReport } from "../../baseline/baseline.ts";
import { tally } from "../../judge/outcome.ts";
import { coverageCells } from "../html/coverage.ts";
import { documentSection } from "../html/document.ts";
import { type Content, type Markup, markup } from "../html/markup.ts";
import { pagesOf } from "../html/pages.ts";
import { badge, evidence, explanation, remedies, toneOf } from "../html/parts.ts";
import { STYLE } from "../html/style.ts";
import { findingsOf, type HeldFinding, placeOf } from "../place.ts";
import { duration } from "../text.ts";
import { countsOf, meaningOf, notesOf, verdictOf } from "../wording.ts";
import type { FormatContext } from "./mod.ts";

/** One page with no script, whose policy allows its own style sheet and nothing else. */
export function htmlReport(report: ComparedReport, context: FormatContext): string {
  const { tone, headline, explanation } = verdictOf(report, context);
  const { kibble, runtime, network, seconds } = report.run;
  const pages = pagesOf(report, context.plans);
  const pageIds = new Map(pages.map(({ path }, index) => [path, `d${index + 1}`]));
  const markIds = new Map(
    pages.flatMap(({ path, marks }) =>
      marks.flatMap(({ line, findings }) =>
        findings.map(({ finding }) => [finding, `${pageIds.get(path)}-${line}`] as const)
      )
    ),
  );
  const styleHash = createHash("sha256").update(STYLE).digest("base64");
  const findings = findingsOf(report).map((held) => findingCard(held, markIds.get(held.finding)));
  const checks = report.checks.map((check) => [
    check.repo,
    check.kind,
    badge(check.status),
    duration(check.seconds),
    check.doc && link(pageIds.get(placeOf(check, { doc: check.doc })), check.doc),
    check.detail,
  ]);
  const skips = tally(report).skippedBy.map(({ reason, count }) => [count, reason, meaningOf(reason)]);
  const cellsOf = coverageCells(report);
  const coverage = pages.map(({ path }) => [link(pageIds.get(path), path), ...cellsOf(path)]);
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kibble: ${headline}</title><style>${{ source: STYLE }}</style></head><body>
<header class="${tone}"><h1>${headline}</h1><p>${countsOf(report)}. ${explanation}</p>
<p><small>kibble ${kibble}, runtime ${runtime}, network ${network}${
    seconds !== undefined && `, ${duration(seconds)}`
  }</small></p></header>
${report.warnings.map((warning) => markup`<p><b>warning:</b> ${warning}</p>`)}
${notesOf(report).map((note) => markup`<p><b>note:</b> ${note}</p>`)}
${table("coverage", "Pages", ["Page", "Lines verified", "Skipped", "Findings"], coverage)}
<fieldset><legend>Show</legend>
<label><input type="radio" name="show" checked> Everything</label>
<label><input type="radio" name="show" id="only-findings"> Only findings</label>
<label><input type="radio" name="show" id="only-skips"> Only skips</label></fieldset>
${findings.length > 0 && markup`<section id="findings"><h2>Findings</h2>${findings}</section>`}
${table("checks", "Checks", ["Repo", "Kind", "Status", "Time", "Document", "Detail"], checks)}
${table("skips", "Skipped lines", ["Lines", "Reason", "Meaning"], skips)}
${pages.map((page) => documentSection(page, pageIds.get(page.path)!))}</body></html>
`.source;
}

function findingCard(held: HeldFinding, id: string | undefined): Markup {
  const { status, cmd, code } = held.finding;
  return markup`<article class="${toneOf(status)}"><p>${badge(status)} <b>${
    link(id, placeOf(held.check, held.finding))
  }</b>
${code !== undefined && markup`<small>exit code ${code}</small>`}</p>${explanation(held.finding)}
${cmd && markup`<pre>${cmd}</pre>`}${evidence(held.finding)}${remedies(held)}</article>\n`;
}

function link(id: string | undefined, text: string): Content {
  return id ? markup`<a href="#${id}">${text}</a>` : text;
}

function table(id: string, title: string, header: readonly string[], rows: readonly (readonly Content[])[]): Content {
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  const names = header.map((name) => markup`<th>${name}</th>`);
  return rows.length > 0 &&
    markup`<section id="${id}"><h2>${title}</h2><div class="scroll"><table><tr>${names}</tr>\n${body}</table></div></section>`;
}
