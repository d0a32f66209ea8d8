import { z } from "zod";
import { clip, oneLine } from "../../report/text.ts";
import { type Bug, idOf } from "./bugs.ts";
import type { Digest } from "../digest.ts";
import { bugText, commentText } from "../markdown.ts";
import { placeOf, type Work } from "../project.ts";
import { exclusively, readStored, version, writeStored } from "../stored.ts";
import { filesTracker } from "../trackers/files.ts";
import { githubTracker } from "../trackers/github.ts";
import { linearTracker } from "../trackers/linear.ts";
import type { Tracker } from "../trackers/tracker.ts";

export interface Filing {
  readonly outcome: "filed" | "commented" | "already filed";
  readonly issue: string;
  readonly title: string;
}

/** Something to say once. It opens its issue if there is none, and is a comment otherwise. */
interface Post {
  readonly issueId: string;
  readonly postId: string;
  readonly title: string;
  readonly body: string;
  /** An issue that the user chose. */
  readonly issue?: string;
}

const ledgerSchema = z.object({ version, issues: z.record(z.string(), z.string()) });

/** Files each bug, and posts the digest. */
export function triage(work: Work, digest: Digest): Promise<Filing[]> {
  const { tracker } = work.config;
  // Linear would show the line that gives the file's version.
  const body = commentText(digest).replace(/^<!--.*\s*/, "");
  return postAll(work, [...digest.bugs.map(bugPost), {
    issueId: idOf(work.name, "digests"),
    postId: idOf(body),
    title: `Digests of ${work.name}`,
    body,
    issue: "digestIssue" in tracker ? tracker.digestIssue : undefined,
  }]);
}

export function reportBug(work: Work, bug: Bug): Promise<Filing[]> {
  return postAll(work, [bugPost(bug)]);
}

/** A bug is mentioned at most once a day. */
function bugPost(bug: Bug): Post {
  return { issueId: bug.id, postId: idOf(bug.id, bug.day), title: bug.title, body: bugText(bug) };
}

function postAll(work: Work, posts: readonly Post[]): Promise<Filing[]> {
  return exclusively(placeOf(work, "state", "triage.lock"), "another triage is running", async () => {
    const tracker = trackerOf(work);
    const filings: Filing[] = [];
    for (const post of posts) filings.push({ ...await postOnce(work, tracker, post), title: post.title });
    return filings;
  });
}

/** The markers in the tracker are the record, so a new clone files nothing twice either. */
async function postOnce(work: Work, tracker: Tracker, post: Post): Promise<Omit<Filing, "title">> {
  const [issueMarker, postMarker] = [post.issueId, post.postId].map((id) => `dogfood${id}`);
  const signed = (...markers: string[]) => `${work.masks.known(post.body)}\nkibble dogfood: ${markers.join(" ")}\n`;
  const issue = post.issue ?? await tracker.find(issueMarker) ?? recentlyFiled(work)[issueMarker];
  if (!issue) {
    const title = clip(oneLine(work.masks.known(`[dogfood] ${post.title}`)), 200);
    const created = await tracker.create(title, signed(issueMarker, postMarker), issueMarker);
    if (work.config.tracker.kind !== "files") {
      writeStored(ledgerOf(work), { issues: { ...recentlyFiled(work), [issueMarker]: created } });
    }
    return { outcome: "filed", issue: created };
  }
  if (await tracker.holds(issue, postMarker)) return { outcome: "already filed", issue };
  await tracker.comment(issue, signed(postMarker));
  return { outcome: "commented", issue };
}

/** A tracker's search can lag behind what was just filed. */
function recentlyFiled(work: Work): Readonly<Record<string, string>> {
  return readStored(ledgerOf(work), ledgerSchema)?.issues ?? {};
}

function ledgerOf(work: Work): string {
  const { kind, repo, team } = { repo: "", team: "", ...work.config.tracker };
  return placeOf(work, "state", `filed-${idOf(kind, repo, team)}.json`);
}

function trackerOf(work: Work): Tracker {
  const { tracker } = work.config;
  if (tracker.kind === "files") return filesTracker(work);
  return tracker.kind === "github" ? githubTracker(work, tracker) : linearTracker(work, tracker);
}
