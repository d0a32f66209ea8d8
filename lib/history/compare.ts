/** Holds today's results against those of the base commit. Lines are matched by their text, so they may have moved. */
import { diffArrays } from "diff";
import { knownFinding, noLongerVerified } from "../baseline/baseline.ts";
import { covers, linesOf, type PlacedLine } from "../judge/outcome.ts";
import type { Check, Finding } from "../judge/result.ts";
import { asRegression, failedTwice, withFindings } from "../judge/revise.ts";

export interface Comparison {
  readonly now: readonly Check[];
  readonly base: readonly Check[];
  /** The name that a document had at the base. */
  nameThen(doc: string): string;
}

/** A line or a finding. `doc` is its document's name at the base. */
interface Item<Value> {
  readonly value: Value;
  readonly doc: string | undefined;
  readonly text: string;
}

/** Pairs equal texts: first those in the same order in a document, then those moved within it, then from another. */
function pair<Value>(now: readonly Item<Value>[], base: readonly Item<Value>[]): Map<Value, Value> {
  const pairs = new Map<Value, Value>();
  const pages = Map.groupBy(base, ({ doc }) => doc);
  for (const [doc, items] of Map.groupBy(now, ({ doc }) => doc)) {
    const old = pages.get(doc) ?? [];
    let [from, to] = [0, 0];
    for (const { added, removed, count } of diffArrays(old.map(({ text }) => text), items.map(({ text }) => text))) {
      for (let n = 0; n < count && !added && !removed; n++) pairs.set(items[to + n].value, old[from + n].value);
      if (!added) from += count;
      if (!removed) to += count;
    }
  }
  for (const key of [({ doc, text }: Item<Value>) => `${doc}\0${text}`, ({ text }: Item<Value>) => text]) {
    const taken = new Set(pairs.values());
    const left = Map.groupBy(base.filter(({ value }) => !taken.has(value)), key);
    for (const item of now.filter(({ value }) => !pairs.has(value))) {
      const old = left.get(key(item))?.shift();
      if (old) pairs.set(item.value, old.value);
    }
  }
  return pairs;
}

/** Gives each of today's lines the one that it was at the base. */
function matchLines({ now, base, nameThen }: Comparison): (line: PlacedLine) => PlacedLine | undefined {
  const items = (checks: readonly Check[], name: (doc: string) => string) =>
    checks.flatMap(linesOf).map((line) => ({ value: line, doc: name(line.doc), text: line.result.cmd }));
  const pairs = new Map([...pair(items(now, nameThen), items(base, String))].map(([line, old]) => [idOf(line), old]));
  return (line) => pairs.get(idOf(line));
}

/** `linesOf` makes the result of an install with no steps anew each time, so its check stands for it. */
function idOf({ check, result }: PlacedLine): object {
  return check.steps?.some(({ lines }) => lines.length > 0) ? result : check;
}

/** Gives each of today's findings the one at the base that has its text, reason and exit code. */
function matchFindings({ now, base, nameThen }: Comparison): Map<Finding, Finding> {
  const items = (checks: readonly Check[], name: (doc: string) => string) =>
    checks.flatMap((check) =>
      check.findings.filter(({ status }) => status !== "ERROR").map((finding) => ({
        value: finding,
        doc: finding.doc && name(finding.doc),
        text: JSON.stringify([finding.reason, finding.code, knownFinding(check, finding).text]),
      }))
    );
  return pair(items(now, nameThen), items(base, String));
}

function hasFailed({ result: { status, code, reason } }: PlacedLine): boolean {
  const isInherited = reason?.startsWith("depends-on");
  return status === "SUSPECT" || status === "FAIL" || status === "GAP" ||
    status === "SKIP" && Boolean(code) && !isInherited;
}

/** A line whose shown output is stale still works. */
function worked(line: PlacedLine | undefined): boolean {
  return line?.result.status === "PASS" || line?.result.status === "DRIFT" && line.result.code === 0;
}

function holds({ doc, result }: PlacedLine, finding: Finding): boolean {
  return finding.doc === doc && covers(result, finding.line ?? 0);
}

/** The lines that worked at the base, and need a second failure before they are regressions. */
export function brokenOnce(comparison: Comparison): PlacedLine[] {
  return brokenSinceBase(comparison).filter((line) => !hasFailedTwice(line));
}

function hasFailedTwice(line: PlacedLine): boolean {
  return line.result.status === "FAIL" ||
    line.check.findings.some((finding) => finding.status === "SUSPECT" && holds(line, finding) && failedTwice(finding));
}

function brokenSinceBase(comparison: Comparison): PlacedLine[] {
  const before = matchLines(comparison);
  return comparison.now.flatMap(linesOf).filter((line) => hasFailed(line) && worked(before(line)));
}

/** `again` is a second run of the documents that hold the lines of `brokenOnce`. `fixed` are the base's findings whose lines now pass. */
export function compareWithBase(
  comparison: Comparison,
  again: readonly Check[],
): { checks: Check[]; fixed: Finding[] } {
  const { now } = comparison;
  const before = matchLines(comparison);
  const old = matchFindings(comparison);
  const lines = now.flatMap(linesOf);
  const failedAgain = again.flatMap(linesOf).filter(hasFailed);
  const regressed = brokenSinceBase(comparison).filter((line) =>
    hasFailedTwice(line) || failedAgain.some(({ doc, result }) => doc === line.doc && result.line === line.result.line)
  );
  const isRegressed = (line: PlacedLine) => regressed.some((other) => idOf(other) === idOf(line));
  const slipped = firstCauses(
    lines.filter((line) => line.result.status === "SKIP" && before(line)?.verified && worked(before(line))),
    regressed.length > 0,
  );

  const checks = now.map((check) => {
    const findings = check.findings.map((finding): Finding => {
      if (finding.status === "ERROR") return finding;
      if (regressed.some((line) => line.check === check && holds(line, finding))) return asRegression(finding);
      return old.has(finding) ? { ...finding, preexisting: true, baselined: true } : finding;
    });
    const added = slipped.filter((line) => line.check === check)
      .map((line) => isRegressed(line) ? excusedNoMore(line) : noLongerVerified(line));
    return withFindings(check, [...findings, ...added]);
  });
  const remaining = new Set(old.values());
  const fixed = lines.filter(({ result }) => result.status === "PASS").flatMap((line) => before(line) ?? [])
    .flatMap((line) => line.check.findings.filter((finding) => holds(line, finding) && !remaining.has(finding)));
  return { checks, fixed };
}

/** One fault gives one alarm: lines that only need a skipped line count once, and only if nothing else explains them. */
function firstCauses(skipped: readonly PlacedLine[], hasRegression: boolean): PlacedLine[] {
  const own = skipped.filter(({ result }) => !/^(?:not-selected|depends-on)/.test(result.reason ?? ""));
  if (own.length > 0 || hasRegression) return own;
  const inherited = skipped.filter(({ result }) => result.reason === "depends-on-skipped");
  return [...Map.groupBy(inherited, ({ check }) => check).values()].map(([first]) => first);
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
