import { count, duration, oneLine, paragraphs } from "../report/text.ts";
import type { Bug } from "./triage/bugs.ts";
import { type Attempt, countsOf, type Result, type Summary } from "./sessions.ts";

export const DRIVERS_WORD = "Each verdict is the driver's word; check it against the evidence.";

export function tallyOf(sessions: readonly Summary[]): string {
  const { pass, fail, flake, error, skip } = countsOf(sessions);
  const tally = `${pass} passed, ${fail} failed, ${flake} flaky, ${count(error, "error")}, ${skip} skipped`;
  return pass + fail + flake + error === 0 ? `${tally}: nothing was followed` : tally;
}

export function evidenceOf({ steps, screenshots, browserRead, consoleErrors, failedRequests }: Attempt): string {
  const faults = browserRead
    ? `${count(consoleErrors.length, "console error")}, ${count(failedRequests.length, "failed request")}`
    : "nothing seen in the browser";
  return `${count(steps, "step")}, ${count(screenshots.length, "screenshot")}, ${faults}`;
}

/** A run, for the terminal. */
export function sessionText(session: Summary, bugs: readonly Bug[]): string {
  const findings = bugs.filter(({ source }) => source === "finding");
  const hasVerdict = session.scenarios.some(({ status, attempts }) =>
    status !== "skip" && status !== "error" && attempts.some(({ byPlainSteps }) => !byPlainSteps)
  );
  return paragraphs([
    session.scenarios.flatMap(resultLines),
    session.aborted ? [`ERROR  the run was aborted: ${oneLine(session.aborted)}`] : [],
    findings.map(({ id, severity, title }) => `FOUND  ${id}  ${severity}: ${oneLine(title)}`),
    [`Session ${session.id}: ${tallyOf([session])}.`, ...hasVerdict ? [DRIVERS_WORD] : []],
  ]);
}

function resultLines({ name, status, reason, attempts }: Result): string[] {
  return [
    `${status.toUpperCase().padEnd(6)} ${oneLine(reason ? `${name}: ${reason}` : name)}`,
    ...attempts.map((attempt) =>
      `       ${oneLine(attempt.folder)} (${duration(attempt.seconds)}; ${evidenceOf(attempt)})`
    ),
  ];
}
