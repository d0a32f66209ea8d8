/** Holds today's results against those of the base commit. Lines are matched by their text, so they may have moved. */
import { knownFinding, noLongerVerified } from "../baseline/baseline.ts";
import { covers, linesOf, type PlacedLine } from "../judge/outcome.ts";
import type { Check, Finding } from "../judge/result.ts";
import { asRegression, withFindings } from "../judge/revise.ts";

export interface Comparison {
  readonly now: readonly Check[];
  readonly base: readonly Check[];
  /** The name that a document had at the base. */
  nameThen(doc: string): string;
}

/** Gives each of today's lines the one that it was at the base: the nth with its text in its document. */
function matcher({ now, base, nameThen }: Comparison): (line: PlacedLine) => PlacedLine | undefined {
  const key = (doc: string, { result }: PlacedLine) => JSON.stringify([doc, result.cmd]);
  const then = Map.groupBy(base.flatMap(linesOf), (line) => key(line.doc, line));
  const pairs = new Map(
    now.flatMap(linesOf).map((line) => [line.result, then.get(key(nameThen(line.doc), line))?.shift()]),
  );
  return (line) => pairs.get(line.result);
}

function hasFailed({ result: { status, code, reason } }: PlacedLine): boolean {
  const isInherited = reason?.startsWith("depends-on");
  return status === "SUSPECT" || status === "FAIL" || status === "GAP" ||
    status === "SKIP" && Boolean(code) && !isInherited;
}

/** The lines that passed at the base and have failed now. Each needs a second failure before it is a regression. */
export function brokenSinceBase(comparison: Comparison): PlacedLine[] {
  const before = matcher(comparison);
  return comparison.now.flatMap(linesOf).filter((line) => hasFailed(line) && before(line)?.result.status === "PASS");
}

/** `again` is a second run of the documents that hold those lines. `fixed` are the base's findings whose lines now pass. */
export function compareWithBase(
  comparison: Comparison,
  again: readonly Check[],
): { checks: Check[]; fixed: Finding[] } {
  const { now, base, nameThen } = comparison;
  const before = matcher(comparison);
  const failedAgain = again.flatMap(linesOf).filter(hasFailed);
  const regressed = new Set(
    brokenSinceBase(comparison).filter(({ doc, result }) =>
      result.status === "FAIL" || failedAgain.some((other) => other.doc === doc && other.result.line === result.line)
    ).map(({ result }) => result),
  );
  const key = (check: Check, finding: Finding, doc = finding.doc) =>
    JSON.stringify([doc, finding.reason, knownFinding(check, finding).text]);
  const old = Map.groupBy(
    base.flatMap((check) => check.findings.map((finding) => ({ check, finding }))),
    ({ check, finding }) => key(check, finding),
  );

  const checks = now.map((check) => {
    const lines = linesOf(check);
    const holds = ({ doc, result }: PlacedLine, finding: Finding) =>
      finding.doc === doc && covers(result, finding.line ?? 0);
    const findings = check.findings.map((finding): Finding => {
      if (finding.status === "ERROR") return finding;
      if (lines.some((line) => regressed.has(line.result) && holds(line, finding))) return asRegression(finding);
      const wasThere = old.get(key(check, finding, finding.doc && nameThen(finding.doc)))?.pop();
      return wasThere ? { ...finding, preexisting: true, baselined: true } : finding;
    });
    const added = lines.filter((line) =>
      line.result.status === "SKIP" && before(line)?.verified && before(line)?.result.status === "PASS"
    )
      .flatMap((line) => {
        if (regressed.has(line.result)) return excusedNoMore(line);
        return /^(?:not-selected|depends-on)/.test(line.result.reason ?? "") ? [] : noLongerVerified(line);
      });
    return withFindings(check, [...findings, ...added]);
  });
  const passing = new Set(
    now.flatMap(linesOf).filter(({ result }) => result.status === "PASS").map(({ result }) => result.cmd),
  );
  const fixed = [...old.values()].flat().map(({ finding }) => finding).filter(({ cmd }) => cmd && passing.has(cmd));
  return { checks, fixed };
}

function excusedNoMore({ doc, result: { line, endLine, cmd, code, output = "", detail } }: PlacedLine): Finding {
  const said = `it passed at the base, and now exits ${code}; alone, that would have been a SKIP (${detail})`;
  return asRegression({
    status: "FAIL",
    doc,
    line,
    endLine,
    cmd,
    code,
    reason: "exit-code",
    detail: said,
    output: output.trimEnd().slice(-2000),
  });
}
