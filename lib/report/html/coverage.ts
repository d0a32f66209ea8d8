import { distinctLines } from "../../judge/outcome.ts";
import type { Report } from "../../judge/result.ts";
import { findingsOf, pathFromHere } from "../place.ts";
import { type Content, markup } from "./markup.ts";

/** For one page: the share of its lines that were verified, and how many lines were skipped and findings made. */
export function coverageCells(report: Report): (path: string) => Content[] {
  const linesIn = Map.groupBy(distinctLines(report), ({ check, doc }) => pathFromHere(check, doc));
  const findingsIn = Map.groupBy(findingsOf(report), ({ check, finding }) => pathFromHere(check, finding.doc ?? ""));
  return (path) => {
    const lines = linesIn.get(path) ?? [];
    const verified = lines.filter((line) => line.verified).length;
    return [
      lines.length > 0
        ? markup`<meter max="${lines.length}" value="${verified}"></meter> ${verified} of ${lines.length}`
        : "nothing to run",
      lines.filter(({ result }) => result.status === "SKIP").length,
      findingsIn.get(path)?.length ?? 0,
    ];
  };
}
