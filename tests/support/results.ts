import type { Report } from "../../lib/judge/result.ts";

/** A document's example lines, each as `STATUS` or `STATUS reason`. */
export function verdictsIn(report: Report, doc = "README.md"): string[] {
  return report.checks.filter((check) => check.kind === "example" && check.doc === doc)
    .flatMap((check) => check.steps ?? []).flatMap((step) => step.lines)
    .map(({ status, reason }) => reason ? `${status} ${reason}` : status);
}

/** Every finding, as `STATUS doc:line reason`. */
export function findingsIn(report: Report): string[] {
  return report.checks.flatMap((check) => check.findings).map(({ status, doc, line, reason }) =>
    `${status} ${doc}:${line} ${reason}`
  );
}
