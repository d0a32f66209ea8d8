import { z } from "zod";
import { Problem } from "../problem.ts";
import { findingSchema } from "./triage/findings.ts";
import { placeOf, type Project } from "./project.ts";
import { namesIn, readStored, version, writeStored } from "./stored.ts";

export const STATUSES = ["pass", "fail", "flake", "error", "skip"] as const;

const evidence = z.object({
  steps: z.number(),
  /** False if the browser could not be asked, so that empty lists prove nothing. */
  browserRead: z.boolean(),
  consoleErrors: z.array(z.string()),
  failedRequests: z.array(z.string()),
  screenshots: z.array(z.string()),
  findings: z.array(findingSchema),
});

const attempt = evidence.extend({
  status: z.enum(["pass", "fail", "error"]),
  reason: z.string().optional(),
  /** No model had a say. */
  byPlainSteps: z.boolean().optional(),
  /** A step found nothing to act on. */
  isStale: z.boolean().optional(),
  /** From the project's root. */
  folder: z.string(),
  seconds: z.number(),
});

const result = z.object({
  name: z.string(),
  status: z.enum(STATUSES),
  reason: z.string().optional(),
  attempts: z.array(attempt),
});

const summary = z.object({
  version,
  id: z.string(),
  mode: z.enum(["scenario", "all", "nightly", "explore"]),
  day: z.iso.date(),
  startedAt: z.string(),
  driver: z.string(),
  browser: z.string(),
  verdictBy: z.literal("driver"),
  /** Why the run did not reach its end. */
  aborted: z.string().optional(),
  scenarios: z.array(result),
});

export type Evidence = z.infer<typeof evidence>;
export type Attempt = z.infer<typeof attempt>;
export type Result = z.infer<typeof result>;
export type Summary = z.infer<typeof summary>;

/** Ids sort by time. */
export function newSessionId(now: Temporal.Instant): string {
  return now.toString({ smallestUnit: "millisecond" }).replace(/[-:Z]/g, "").replace(/[T.]/g, "-");
}

export function writeSummary(project: Project, written: Summary): void {
  writeStored(placeOf(project, "sessions", written.id, "summary.json"), written);
}

function readSummary(project: Project, id: string): Summary | undefined {
  return readStored(placeOf(project, "sessions", id, "summary.json"), summary);
}

/** The newest by default. */
export function findSession(project: Project, id = "latest"): Summary {
  const ids = namesIn(placeOf(project, "sessions")).reverse();
  for (const candidate of id === "latest" ? ids : ids.filter((known) => known === id)) {
    const found = readSummary(project, candidate);
    if (found) return found;
  }
  const remedy = id !== "latest" && ids[0] ? `the newest is ${ids[0]}` : "run `kibble dogfood --all` first";
  throw new Problem("bad-path", `there is no session ${id === "latest" ? "yet" : `'${id}'`}; ${remedy}`);
}

/** Oldest first. One damaged summary must not stop every later night, so it is only named. */
export function allSessions(project: Project): { readonly sessions: Summary[]; readonly unreadable: string[] } {
  const unreadable: string[] = [];
  const sessions = namesIn(placeOf(project, "sessions")).flatMap((id) => {
    try {
      return readSummary(project, id) ?? [];
    } catch {
      unreadable.push(id);
      return [];
    }
  });
  return { sessions, unreadable };
}

/** An aborted run counts as an error. */
export function countsOf(sessions: readonly Summary[]): Record<Result["status"], number> {
  const counts = { pass: 0, fail: 0, flake: 0, error: sessions.filter(({ aborted }) => aborted).length, skip: 0 };
  for (const { status } of sessions.flatMap(({ scenarios }) => scenarios)) counts[status]++;
  return counts;
}

/** A run in which nothing was followed is not green. */
export function isGreen(session: Summary): boolean {
  const { pass, flake, fail, error } = countsOf([session]);
  return pass + flake > 0 && fail + error === 0;
}
