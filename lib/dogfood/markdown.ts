/** What drivers and pages said appears only as code, where it cannot link, mention anyone or become markup. */
import { clip, oneLine, paragraphs, printable } from "../report/text.ts";
import type { Bug } from "./triage/bugs.ts";
import type { Digest, Sighting } from "./digest.ts";
import type { Result, Summary } from "./sessions.ts";
import { FORMAT } from "./stored.ts";
import { DRIVERS_WORD, evidenceOf, tallyOf } from "./wording.ts";

/** GitHub takes 65,536 characters. */
const LONGEST_POST = 60_000;

export function digestText(digest: Digest): string {
  return paragraphs([
    [`<!-- dogfood-digest: ${FORMAT} -->`],
    ...overview(digest, "#"),
    ...digest.sessions.flatMap((session) => [
      [`## Session ${session.id} (${session.driver}, ${session.browser})`],
      [...abortOf(session), ...session.scenarios.flatMap((result) => [resultItem(result), ...attemptItems(result)])],
    ]),
  ]);
}

/** Leaves out what passed, and the evidence. */
export function commentText(digest: Digest): string {
  const trouble = digest.sessions.flatMap((session) => [
    ...abortOf(session),
    ...session.scenarios.filter(({ status }) => status === "flake" || status === "error").map(resultItem),
  ]);
  return fitted(
    paragraphs([
      [`<!-- dogfood-comment: ${FORMAT} -->`],
      ...overview(digest, "##"),
      ...section("### Flakes and errors", trouble),
    ]),
  );
}

export function bugText({ title, severity, url, details, scenario, session, attempt }: Bug): string {
  const faults = (heading: string, lines: readonly string[]) => section(heading, block(lines.slice(0, 20).join("\n")));
  return fitted(paragraphs([
    [`${code(title)} (${severity}), seen in ${code(scenario)}${url && ` at ${code(url)}`} in session ${session}.`],
    block(details),
    ...faults("Console errors:", attempt.consoleErrors),
    ...faults("Failed requests:", attempt.failedRequests),
    [`This is the driver's word. The evidence is in ${code(attempt.folder)}: ${evidenceOf(attempt)}.`],
  ]));
}

function overview({ project, day, sessions, unreadable, bugs }: Digest, level: string): string[][] {
  return [
    [`${level} Dogfood digest of ${code(project)}, ${day}`],
    [`**${tallyOf(sessions)}.** ${DRIVERS_WORD}`],
    unreadable.map((id) => `- The summary of session ${code(id)} cannot be read, and is left out.`),
    ...section(`${level}# New findings`, bugs.filter(({ times }) => times === 1).map(bugItem)),
    ...section(`${level}# Recurring findings`, bugs.filter(({ times }) => times > 1).map(bugItem)),
  ];
}

function section(heading: string, lines: string[]): string[][] {
  return lines.length > 0 ? [[heading], lines] : [];
}

function bugItem({ id, title, severity, details, times, firstSeen }: Sighting): string {
  const history = times > 1 ? `, seen in ${times} sessions since ${firstSeen}` : "";
  return `- ${code(title)} (${severity}, ${id}${history})${details && `: ${code(details)}`}`;
}

function abortOf({ aborted }: Summary): string[] {
  return aborted ? [`- **ERROR** the run was aborted: ${code(aborted)}`] : [];
}

function resultItem({ name, status, reason }: Result): string {
  return `- **${status.toUpperCase()}** ${code(name)}${reason ? `: ${code(reason)}` : ""}`;
}

function attemptItems({ attempts }: Result): string[] {
  return attempts.map((attempt) => `  - ${attempt.status}, ${evidenceOf(attempt)}: ${code(attempt.folder)}`);
}

function code(text: string): string {
  return `\`${clip(oneLine(text).replaceAll("`", "'"), 400) || " "}\``;
}

function block(text: string): string[] {
  return text.trim() ? printable(text).trim().split("\n").map((line) => `    ${clip(line, 1000)}`) : [];
}

function fitted(text: string): string {
  if (text.length <= LONGEST_POST) return text;
  return `${text.slice(0, text.lastIndexOf("\n", LONGEST_POST))}\n\n_Cut short to fit._\n`;
}
