import { createHash } from "node:crypto";
import type { Finding } from "./findings.ts";
import type { Project } from "../project.ts";
import type { Attempt, Summary } from "../sessions.ts";

/** A failed journey or a reported finding, as one session saw it. */
export interface Bug extends Finding {
  /** The same in every session that sees it. */
  readonly id: string;
  readonly source: "failure" | "finding";
  readonly scenario: string;
  readonly session: string;
  readonly day: string;
  readonly attempt: Attempt;
}

export function idOf(...parts: readonly string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}

/** A model words the same failure differently each night, so a failed journey is known by its scenario alone. */
export function bugsIn(project: Pick<Project, "name">, { id: session, day, mode, scenarios }: Summary): Bug[] {
  const bugs = scenarios.flatMap(({ name: scenario, status, reason = "", attempts }): Bug[] => {
    const where = { scenario, session, day };
    const findings = attempts.flatMap((attempt) =>
      attempt.findings.map((finding): Bug => {
        const id = idOf(project.name, "finding", gistOf(finding.title));
        return { ...finding, ...where, id, source: "finding", attempt };
      })
    );
    if (status !== "fail") return findings;
    const attempt = attempts.findLast(({ status }) => status === "fail")!;
    const title = mode === "explore" ? "Exploration is blocked" : `Journey ${scenario} fails`;
    const failure = { title, severity: "high", url: "", details: reason, source: "failure" } as const;
    return [{ ...failure, ...where, id: idOf(project.name, "failure", scenario), attempt }, ...findings];
  });
  return [...new Map(bugs.map((bug) => [bug.id, bug])).values()];
}

function gistOf(title: string): string {
  return title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? title;
}
