import { type JunitCase, junitXml } from "../report/junit_xml.ts";
import type { Result, Summary } from "./sessions.ts";

const TAGS = { pass: undefined, flake: undefined, fail: "failure", error: "error", skip: "skipped" } as const;

/** A case for each scenario. A session that was cut short, or followed none, must not look green. */
export function sessionJunit({ scenarios, aborted }: Summary): string {
  const trouble = aborted ?? (scenarios.every(({ status }) => status === "skip") && "no scenario was followed");
  const cases = scenarios.map(caseOf);
  if (trouble) cases.push({ name: "session", outcome: { tag: "error", message: trouble } });
  return junitXml([{ name: "dogfood", seconds: cases.reduce((sum, { seconds = 0 }) => sum + seconds, 0), cases }]);
}

function caseOf({ name, status, reason, attempts }: Result): JunitCase {
  const tag = TAGS[status];
  const pictures = attempts.flatMap(({ folder, screenshots }) => screenshots.map((path) => `${folder}/${path}`));
  return {
    name,
    seconds: attempts.reduce((sum, { seconds }) => sum + seconds, 0),
    outcome: tag && { tag, message: reason ?? status },
    // GitLab and Jenkins show a file that is named in this way beside its case.
    output: status === "pass" ? undefined : pictures.map((path) => `[[ATTACHMENT|${path}]]`).join("\n"),
  };
}
