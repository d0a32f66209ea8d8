import type { Check } from "../../judge/result.ts";
import { withFailedLinesChanged } from "../../judge/revise.ts";
import type { Install } from "../../plan/plan.ts";

export const PINS_VERSION = /==\s*\d|<=?\s*\d|\S@[v=^~]?\d|--(?:vers(?:ion)?|tag|rev)[ =]\W?\w/;

const FOR_TODAY = "this release is meant for today's toolchain, as the newest one is";

/** Beside an install of the newest release that works, a pinned one is mostly for readers with an older toolchain. */
export function doubtingPins<Result extends { check: Check; install: Install }>(results: readonly Result[]): Result[] {
  const isPinned = ({ cmd, modules }: Install) => modules.length === 1 && PINS_VERSION.test(cmd);
  const works = (kind: string) =>
    results.some(({ check, install }) =>
      install.own && install.kind === kind && !isPinned(install) && check.status === "PASS"
    );
  return results.map((result) => {
    const { check, install } = result;
    const isUnexplained = check.findings.length === 1 && check.findings[0].proof === "self-contained";
    if (!isUnexplained || !install.own || !isPinned(install) || !works(install.kind)) return result;
    const doubt = { status: "SUSPECT", assumptions: [FOR_TODAY] } as const;
    const steps = withFailedLinesChanged(check, doubt);
    const findings = check.findings.map(({ proof: _, ...finding }) => ({ ...finding, ...doubt }));
    return { ...result, check: { ...check, status: doubt.status, steps, findings } };
  });
}
