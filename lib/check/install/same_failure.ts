import type { Check, Finding } from "../../judge/result.ts";
import { withFailedLinesChanged } from "../../judge/revise.ts";
import type { Install } from "../../plan/plan.ts";

/** A package that does not build fails under every installer, and that is one fault. */
export function withOneAlarmEach(results: readonly { check: Check; install: Install }[]): Check[] {
  const reported = new Map<string, Finding>();
  return results.map(({ check, install }) => {
    const [finding, ...others] = check.findings;
    if (!install.own || finding?.status !== "FAIL" || others.length > 0 || finding.fix) return check;
    const key = `${check.source} ${finding.detail}`;
    const first = reported.get(key);
    if (!first) {
      reported.set(key, finding);
      return check;
    }
    const detail = `it fails in the same way as ${first.doc}:${first.line}`;
    const skip = { status: "SKIP", reason: "depends-on-failed", detail } as const;
    const steps = withFailedLinesChanged(check, skip);
    return { ...check, ...skip, steps, findings: [] };
  });
}
