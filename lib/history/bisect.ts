/** `unknown`: the commit does not build, or the line was not run there. */
export type State = "passes" | "fails" | "unknown";

/** How many more commits to try in the midst of a stretch that does not build. */
const MOST_TRIES_AMONG_UNKNOWN = 4;

/**
 * Searches `count` commits, newest first, for a failing one (`bad`) and the passing one before it (`good`). Those
 * between the two could not be judged. `bad` is -1 if none fails, and there is no answer if none that was tried passes.
 */
export async function bisect(
  count: number,
  tryAt: (index: number) => Promise<State>,
): Promise<{ bad: number; good: number } | undefined> {
  let [bad, good] = [-1, count];
  const unknown: number[] = [];
  const visit = async (index: number) => {
    const state = await tryAt(index);
    if (state === "passes") good = index;
    else if (state === "fails") bad = index;
    else unknown.push(index);
    return state;
  };
  // Doubling the step finds a recent break in a few builds, however long the history is.
  for (let at = 0; good === count; at = Math.min(2 * at + 1, count - 1)) {
    if (count === 0 || await visit(at) !== "passes" && at === count - 1) return undefined;
  }
  for (let wasted = 0;;) {
    const marks = [bad, ...unknown.filter((index) => bad < index && index < good).sort((a, b) => a - b), good];
    const gaps = marks.slice(1).map((end, index) => ({ start: marks[index], end }))
      .filter(({ start, end }) => end - start > 1)
      .sort((one, other) => (other.end - other.start) - (one.end - one.start));
    // A try beside either end can narrow the answer. One between two commits that do not build seldom builds.
    const outer = gaps.find(({ start, end }) => start === bad || end === good);
    const gap = outer ?? (wasted < MOST_TRIES_AMONG_UNKNOWN ? gaps[0] : undefined);
    if (!gap) return { bad, good };
    if (await visit(Math.floor((gap.start + gap.end) / 2)) === "unknown" && !outer) wasted++;
  }
}
