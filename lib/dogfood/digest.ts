import { join } from "node:path";
import { type Bug, bugsIn } from "./triage/bugs.ts";
import { runHooks } from "./process/hooks.ts";
import { commentText, digestText } from "./markdown.ts";
import { placeOf, type Project, type Work } from "./project.ts";
import { allSessions, countsOf, type Summary } from "./sessions.ts";
import { writeStored, writeWhole } from "./stored.ts";

export interface Sighting extends Bug {
  /** How many sessions have seen it, up to the digest's day. More than one makes it a recurrence. */
  readonly times: number;
  readonly firstSeen: string;
}

export interface Digest {
  readonly project: string;
  readonly day: string;
  readonly sessions: readonly Summary[];
  readonly unreadable: readonly string[];
  readonly bugs: readonly Sighting[];
}

/** Made from the summaries alone, so making it again changes nothing. */
export function digestOf(project: Project, day: string): Digest {
  const { sessions, unreadable } = allSessions(project);
  const seen = sessions.filter((session) => session.day <= day).flatMap((session) => bugsIn(project, session));
  const bugs = [...Map.groupBy(seen, ({ id }) => id).values()]
    .map((all) => ({ ...all.at(-1)!, times: all.length, firstSeen: all[0].day })).filter((bug) => bug.day === day);
  return { project: project.name, day, sessions: sessions.filter((session) => session.day === day), unreadable, bugs };
}

/** Writes the digest of a session's day, between its hooks. */
export async function writeDigest(work: Work, { id, day }: Summary): Promise<{ digest: Digest; folder: string }> {
  const failure = await runHooks(work, "pre_digest", id);
  if (failure) throw new Error(`${failure}; no digest was written`);
  const digest = digestOf(work, day);
  const folder = placeOf(work, "digests", day);
  writeWhole(join(folder, "digest.md"), digestText(digest));
  writeWhole(join(folder, "comment.md"), commentText(digest));
  writeStored(join(folder, "metadata.json"), {
    day,
    sessions: digest.sessions.map(({ id }) => id),
    counts: countsOf(digest.sessions),
    findings: digest.bugs.map(({ id, title, severity, scenario, times, firstSeen, attempt }) => (
      { id, title, severity, scenario, recurring: times > 1, times, firstSeen, evidence: attempt.folder }
    )),
  });
  await runHooks(work, "post_digest", id, { DOGFOOD_DIGEST_DIR: folder });
  return { digest, folder };
}
