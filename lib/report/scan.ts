import { countByReason } from "../judge/outcome.ts";
import { EXCLUSIONS } from "../plan/reasons.ts";
import { headline } from "./diagnostic.ts";
import { listing } from "./listing.ts";
import type { Paint, Screen } from "./paint.ts";
import { pathFromHere } from "./place.ts";
import type { DocumentJson, InstallJson, LineJson, PlanJson } from "./plan_json.ts";
import { count, oneLine, paragraphs } from "./text.ts";
import { leftOutLines, skipTable, warningLine } from "./terminal.ts";

type Line = Omit<LineJson, "endLine">;

/** The plan, for people: each block in document order, and what becomes of it. */
export function scanReport({ documents, warnings, errors = [], leftOut }: PlanJson, { paint }: Screen): string {
  const lines = documents.flatMap(({ installs, steps }) => [
    ...installs.flatMap(installLines),
    ...steps.flatMap((step) => step.lines),
  ]);
  const skipped = lines.filter(({ skip }) => skip !== undefined);
  const counts = `${count(lines.length - skipped.length, "line")} would run and ${skipped.length} would be skipped`;
  return paragraphs([
    ...documents.map((document) => documentLines(document, paint)),
    leftOutLines(leftOut, paint),
    errors.flatMap((check) => check.findings.map((finding) => headline({ check, finding }, paint))),
    warnings.map((warning) => warningLine(warning, paint)),
    documents.length === 0 && errors.length > 0
      ? []
      : [`${counts}, in ${count(documents.length, "document")}`, ...skipTable(countByReason(skipped), paint)],
  ]);
}

/** A skipped install is one line, however many it would have run. */
function installLines(install: InstallJson): readonly Line[] {
  return install.skip === undefined ? install.lines : [install];
}

function documentLines(document: DocumentJson, paint: Paint): string[] {
  const list = listing(paint, "skip".length);
  const title = (text: string, ...asides: (string | undefined)[]) =>
    `  ${paint(oneLine(text), "cyan")} ${paint(oneLine(asides.filter(Boolean).join(", ")), "dim")}`.trimEnd();
  const planned = ({ line, cmd, run, language, background, nonzeroOk, skip, reason }: Line) => {
    const asides = [language, run && `as ${run}`, background && "in the background", nonzeroOk && "may exit nonzero"];
    const label = skip === undefined ? paint("run ", "green") : paint("skip", "yellow");
    const row = list.line({ line, label, cmd, aside: asides.filter(Boolean).join(", ") });
    return skip === undefined ? [row] : [row, ...list.skip(reason, skip)];
  };
  const aside = (line: number, label: string, text: string) =>
    list.line({ line, label: paint(label, "dim"), cmd: "" }) + paint(oneLine(text), "dim");

  const blocks = [
    ...document.installs.map((install) => ({
      line: install.line,
      heading: title(install.kind, install.skip === undefined ? install.image : undefined, install.doc),
      rows: installLines(install).flatMap(planned),
    })),
    ...document.steps.filter(({ lines }) => lines.length > 0).map(({ heading, doc, lines }) => ({
      line: lines[0].line,
      heading: title(heading || "(no heading)", doc),
      rows: lines.flatMap(planned),
    })),
    ...document.excluded.filter(({ reason }) => reason !== "install").map(({ line, reason }) => {
      const file = reason === "file" && document.fixtures.find((fixture) => fixture.line === line);
      return {
        line,
        heading: "",
        rows: [file ? aside(line, "file", file.path) : aside(line, "-   ", EXCLUSIONS[reason])],
      };
    }),
  ].sort((a, b) => a.line - b.line);

  let current = "";
  const rows = blocks.flatMap(({ heading, rows }) =>
    heading && heading !== current ? [current = heading, ...rows] : rows
  );
  const name = paint(oneLine(pathFromHere(document, document.doc)), "bold");
  const after = document.continues ? paint(` continues ${oneLine(document.continues.at(-1)!)}`, "dim") : "";
  return rows.length > 0 ? [name + after, ...rows] : [`${name} ${paint("has no blocks", "dim")}`];
}
