/** Follows a documented line back through the edits and renames of its page. */
import { diffArrays } from "diff";
import { type Commit, earlierNames, editsOf, textAt } from "../repo/history.ts";
import { edits } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";

/** Of the longer text, the share that an edit may change and leave it the same line. */
const MOST_CHANGED = 0.5;

export interface Place {
  readonly doc: string;
  readonly line: number;
  /** The text of the whole page. */
  readonly page: string;
}

/** Where the line stood in each of `commits`, newest first. The list ends with the commit that added it. */
export async function traceLine(
  repository: Repository,
  doc: string,
  line: number,
  commits: readonly Commit[],
): Promise<Place[]> {
  const versions = await editsOf(repository, (await earlierNames(repository, "HEAD")).get(doc) ?? doc);
  const positions = new Map(commits.map(({ id }, index) => [id, index]));
  const places: Place[] = [];
  let place: Place = { doc, line, page: repository.read(doc) ?? "" };
  for (const { id, path } of versions) {
    const page = await textAt(repository, id, path);
    const earlier = page && lineBefore(page, place.page, place.line);
    if (!earlier) break;
    place = { doc: path, line: earlier, page };
    while (places.length <= positions.get(id)!) places.push(place);
  }
  return places;
}

/** The number that a line had before an edit, or undefined if the edit added it. */
export function lineBefore(before: string, after: string, line: number): number | undefined {
  const [old, current] = [before, after].map((page) => page.split(/\r?\n/).map((text) => text.trim()));
  const removed: number[] = [];
  let replaced: number[] = [];
  let [from, to] = [0, 0];
  const changes = diffArrays(old, current);
  for (const [index, change] of changes.entries()) {
    const { count } = change;
    if (change.removed) removed.push(...Array.from({ length: count }, (_, offset) => from + offset));
    else if (to < line && line <= to + count) {
      if (!change.added) return from + line - to;
      const previous = changes[index - 1];
      if (previous?.removed && previous.count === count) replaced = [from - count + line - to - 1];
    }
    if (!change.added) from += count;
    if (!change.removed) to += count;
  }
  // It was moved or reworded, and so is like a line that went; or else it took another's place, one for one.
  const text = current[line - 1] ?? "";
  const alike = removed.map((at) => ({ at, changed: edits(old[at], text) / Math.max(1, old[at].length, text.length) }))
    .filter(({ changed }) => changed <= MOST_CHANGED).sort((one, other) => one.changed - other.changed);
  const [at] = [...alike.map(({ at }) => at), ...replaced];
  return at === undefined ? undefined : at + 1;
}
