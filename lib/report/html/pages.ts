/** Sorts a report's lines and findings by the file that they stand in. */
import { distinctLines } from "../../judge/outcome.ts";
import type { LineResult, Report } from "../../judge/result.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { EXCLUSIONS } from "../../plan/reasons.ts";
import { findingsOf, type HeldFinding, pathFromHere, rootFromHere } from "../place.ts";

/** Lines of a file with something to say about them. */
export interface Mark {
  readonly line: number;
  readonly endLine: number;
  readonly results: LineResult[];
  readonly findings: HeldFinding[];
  /** Why the lines hold nothing to run. */
  readonly idle?: string;
}

export interface Page {
  /** From the user's folder. */
  readonly path: string;
  /** Absent from a merged report. */
  readonly text?: readonly string[];
  readonly headings: ReadonlySet<number>;
  /** In order, and never overlapping. */
  readonly marks: readonly Mark[];
}

export function pagesOf(report: Report, plans: readonly RepositoryPlan[]): Page[] {
  const placed: (Mark & { readonly path: string })[] = [
    ...distinctLines(report).map(({ check, doc, result }) => {
      const { line, endLine } = result;
      return { path: doc && pathFromHere(check, doc), line, endLine, results: [result], findings: [] };
    }),
    ...findingsOf(report).map((held) => {
      const { doc, line = 0, endLine = line } = held.finding;
      return { path: doc ? pathFromHere(held.check, doc) : "", line, endLine, results: [], findings: [held] };
    }),
  ].filter(({ path, line }) => path && line > 0);
  const marks = Map.groupBy(placed, ({ path }) => path);
  const pages = new Map<string, Page>();
  for (const { repository, documents } of plans) {
    const root = rootFromHere(repository);
    for (const { document, excluded, selected } of documents) {
      for (const doc of new Set([document.path, ...document.blocks.map((block) => block.doc)])) {
        const path = pathFromHere({ root }, doc);
        if (pages.has(path) || !selected && !marks.has(path)) continue;
        const own = joinOverlapping(marks.get(path) ?? []);
        const reasons = new Map(excluded.map(({ line, reason }) => [line, EXCLUSIONS[reason]]));
        const taken = new Set(own.flatMap(({ line, endLine }) => numbers(line, endLine)));
        const idle = document.blocks
          .filter((block) => block.doc === doc && numbers(block.line, block.endLine).every((line) => !taken.has(line)))
          .map(({ line, endLine }) => ({
            line,
            endLine,
            results: [],
            findings: [],
            idle: reasons.get(line) ?? "not run",
          }));
        const headings = document.passages.filter((passage) => passage.doc === doc && passage.kind === "heading");
        pages.set(path, {
          path,
          text: repository.read(doc)?.trimEnd().split(/\r\n?|\n/),
          headings: new Set(headings.map(({ line }) => line)),
          marks: joinOverlapping([...own, ...idle]),
        });
      }
    }
  }
  for (const [path, own] of marks) {
    if (!pages.has(path)) pages.set(path, { path, headings: new Set(), marks: joinOverlapping(own) });
  }
  return [...pages.values()];
}

function joinOverlapping(marks: readonly Mark[]): Mark[] {
  const joined: Mark[] = [];
  for (const mark of marks.toSorted((a, b) => a.line - b.line)) {
    const last = joined.at(-1);
    if (!last || mark.line > last.endLine) {
      joined.push({ ...mark, results: [...mark.results], findings: [...mark.findings] });
      continue;
    }
    last.results.push(...mark.results);
    last.findings.push(...mark.findings);
    joined[joined.length - 1] = { ...last, endLine: Math.max(last.endLine, mark.endLine) };
  }
  return joined;
}

export function numbers(from: number, to: number): number[] {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}
