/** The sentences that every format shares. They hold untrusted text, which each format escapes in its own way. */
import type { ComparedReport } from "../baseline/baseline.ts";
import {
  distinctLines,
  exitCode,
  failsRun,
  isTooLittle,
  percentVerified,
  type Strictness,
  tally,
  verifiedOnlyInstalls,
  whatStoodInTheWay,
} from "../judge/outcome.ts";
import { type Finding, type Fix, PROOFS, type Report, STATUSES } from "../judge/result.ts";
import { FAULT_REASONS, type Reason, SKIP_REASONS } from "../plan/reasons.ts";
import { findingsOf } from "./place.ts";
import { clip, count, oneLine } from "./text.ts";

export interface Verdict {
  readonly tone: "passed" | "failed" | "unsettled";
  readonly headline: string;
  readonly explanation: string;
}

const MEANINGS = new Map<string, string>(Object.entries({ ...FAULT_REASONS, ...SKIP_REASONS }));

/** A merged report may hold a reason from a newer kibble. */
export function meaningOf(reason: Reason): string {
  return MEANINGS.get(reason) ?? reason;
}

export function verdictOf(report: Report, strictness: Strictness): Verdict {
  if (report.run.interrupted) {
    return { tone: "unsettled", headline: "Interrupted", explanation: "only what had finished is reported" };
  }
  const findings = findingsOf(report).map(({ finding }) => finding);
  const fresh = findings.filter(({ baselined, fix }) => !baselined && !fix?.applied);
  const known = findings.filter(({ baselined }) => baselined).length;
  const lenient = fresh.filter(({ status }) => !failsRun(status, strictness));
  const parts = [
    isTooLittle(report, strictness) &&
    `only ${Math.floor(percentVerified(report))}% of the lines were verified, and ${strictness.minVerified}% must be`,
    countByStatus(fresh.filter(({ status }) => failsRun(status, strictness))),
    lenient.length > 0 && `${countByStatus(lenient)} (would fail under --strict)`,
    known > 0 &&
    `${count(known, "finding")} ${
      findings.some(({ preexisting }) => preexisting) ? "from before this change" : "in the baseline"
    }`,
    report.fixedSinceBase?.length && `${count(report.fixedSinceBase.length, "line")} fixed by this change`,
  ].filter(Boolean).join("; ");
  switch (exitCode(report, strictness)) {
    case 1:
      return { tone: "failed", headline: "Failed", explanation: parts };
    case 3:
      return {
        tone: "unsettled",
        headline: tally(report).verified > 0 ? "The project was never exercised" : "Nothing was verified",
        explanation: whyNothingWasVerified(report),
      };
    case 0:
      if (report.run.empty && findings.length + tally(report).verified === 0) {
        return {
          tone: "passed",
          headline: "Nothing to check",
          explanation: "this shard or change set has no line to run",
        };
      }
      return {
        tone: "passed",
        headline: "Passed",
        explanation: [
          verifiedOnlyInstalls(report) && "the install works, but no use of the project was verified",
          parts,
        ]
          .filter(Boolean).join("; "),
      };
  }
}

function countByStatus(items: readonly { readonly status: string }[]): string {
  const groups = Map.groupBy(items, ({ status }) => status);
  return STATUSES.filter((status) => groups.has(status))
    .map((status) => `${groups.get(status)?.length} ${status}`).join(", ");
}

function whyNothingWasVerified(report: Report): string {
  const { skipped } = tally(report);
  const first = whatStoodInTheWay(report);
  if (first?.result.detail) {
    return `${first.doc}:${first.result.line} is a ${first.result.status}: ${first.result.detail}. --verbose says more`;
  }
  if (skipped > 0) return "no line could be judged. `kibble scan` and --verbose say why, and how to overrule each skip";
  if (report.checks.some(({ lookup }) => lookup)) return "a look-up is not an install. Pass --brew-install to run it";
  const skip = report.checks.find(({ status }) => status === "SKIP");
  if (skip) return skip.detail;
  return "no install or example was run. `kibble scan` shows what the documents hold";
}

export function countsOf(report: Report): string {
  const { verified, skipped } = tally(report);
  const standIns = distinctLines(report).filter(({ result }) => result.standIn).length;
  return `${count(verified, "line")} verified${
    standIns > 0 ? ` (${standIns} with stand-ins)` : ""
  }, ${skipped} skipped${skipped > 0 ? `, ${Math.floor(percentVerified(report))}% covered` : ""}`;
}

/** What a reader must know to weigh the result. */
export function notesOf(report: ComparedReport): string[] {
  const { run, checks, baseline, leftOut } = report;
  const uncompared = distinctLines(report).filter(({ result }) => result.compared === false)
    .map(({ doc, result }) => `${doc}:${result.line}`);
  const notes = [
    uncompared.length > 0 &&
    `shown output was not compared for ${count(uncompared.length, "line")}; --verbose says why: ${
      clip(uncompared.join(", "), 160)
    }`,
    leftOut && `${count(leftOut.length, "page")} left out; \`kibble scan\` lists each, and why`,
    !run.clean && run.runtime !== "none" &&
    `this was not a clean machine: the ${run.runtime} runtime uses the host's own programs and libraries`,
    checks.some(({ cached }) => cached) && "an install was restored from the cache, not run again",
    checks.some(({ source }) => source === "checkout") &&
    "the project came from the checkout, not from a published release",
    run.shard && `this is shard ${run.shard.index} of ${run.shard.count}; \`kibble merge\` joins the shards' reports`,
    ...(baseline?.fixed ?? []).map(({ doc, repo, status, text }) =>
      `fixed since the baseline: ${status} in ${doc ?? repo}: ${clip(oneLine(text), 100)}`
    ),
  ];
  return notes.filter((note) => typeof note === "string");
}

/** Why a FAIL is certain, or a SUSPECT is not. */
export function groundsOf({ status, proof, assumptions }: Finding): { label: string; text: string } | undefined {
  if (proof) return { label: "proof", text: Object.hasOwn(PROOFS, proof) ? PROOFS[proof] : proof };
  if (status !== "SUSPECT") return undefined;
  return {
    label: "doubt",
    text: assumptions?.length ? `it is a fault only if ${assumptions[0]}` : "it could not be tried again",
  };
}

export function fixLabel(fix: Fix): string {
  return fix.applied ? "fixed" : fix.guess ? "maybe" : "fix";
}

export function describeFix({ find, replace, output, applied, line }: Fix, findingLine: number | undefined): string {
  if (output) return applied ? "the shown output was rewritten" : "show what the line prints today";
  const where = line && line !== findingLine ? ` on line ${line}` : "";
  if (replace === "") return `remove ${literal(find)}${where}`;
  return `replace ${literal(find)} with ${literal(replace)}${where}`;
}

/** Spaces at an edge and line ends may be the whole point of a fix, so they are shown. */
function literal(text: string): string {
  return "`" + text.replaceAll("\n", "⏎").replace(/^ | $| (?=⏎)/g, "␣") + "`";
}

/** All that is known about a finding but its place, as plain text. */
export function describeFinding(finding: Finding): string {
  const { line, detail, cmd, code, diff, output, fix, hint } = finding;
  const grounds = groundsOf(finding);
  return [
    detail,
    cmd && `$ ${cmd}`,
    (diff ?? output)?.trimEnd(),
    code !== undefined && `exit code ${code}`,
    grounds && `${grounds.label}: ${grounds.text}`,
    fix && `${fixLabel(fix)}: ${describeFix(fix, line)}`,
    hint && `hint: ${hint}`,
  ].filter(Boolean).join("\n");
}
