/** For what is learnt about a line only after its page has run: from another build, a baseline or the base commit. */
import { covers } from "./outcome.ts";
import { type Check, type Finding, type LineResult, worst } from "./result.ts";

/** The doubt of a SUSPECT that worked when it was tried again. */
export const FAILED_ONCE = "it was not chance: on a second try the line worked";

/** A SUSPECT with no doubts was never tried again. */
export function failedTwice({ assumptions = [] }: Finding): boolean {
  return assumptions.length > 0 && !assumptions.includes(FAILED_ONCE);
}

export function asRegression({ assumptions: _, ...finding }: Finding): Finding {
  return { ...finding, status: "FAIL", proof: "regression" };
}

/** The check with other findings, and its own status and its lines' in step with the FAILs among them. */
export function withFindings(check: Check, findings: readonly Finding[]): Check {
  const proved = findings.filter((finding) => finding.proof === "regression");
  const steps = proved.length === 0 ? check.steps : check.steps?.map((step) => ({
    ...step,
    lines: step.lines.map((result) => {
      const finding = proved.find(({ doc, line = 0 }) => doc === (step.doc ?? check.doc) && covers(result, line));
      return finding ? { ...result, status: finding.status, reason: finding.reason, detail: finding.detail } : result;
    }),
  }));
  return {
    ...check,
    status: worst([check.status, ...findings.map(({ status }) => status)]),
    findings,
    ...steps && { steps },
  };
}

/** The check's steps, with this change to each line that is a FAIL. */
export function withFailedLinesChanged({ steps }: Check, change: Partial<LineResult>): Check["steps"] {
  return steps?.map((step) => ({
    ...step,
    lines: step.lines.map((line) => line.status === "FAIL" ? { ...line, ...change } : line),
  }));
}
