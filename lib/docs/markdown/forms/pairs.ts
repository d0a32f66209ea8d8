import type { Source } from "../../source.ts";
import { fenceAt } from "../fence.ts";

/**
 * Gives a function that finds the line closing the container opened at an index. `mark` captures a line's run of
 * marks and, for an opener, what follows. A source's pairs are found once, so unclosed openers cost no rescans.
 */
export function closerFinder(mark: RegExp): (source: Source, index: number) => number | undefined {
  const known = new WeakMap<Source, Map<number, number>>();
  return (source, index) => {
    if (!known.has(source)) known.set(source, pairsOf(source, mark));
    return known.get(source)!.get(index);
  };
}

function pairsOf(source: Source, mark: RegExp): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: { index: number; length: number }[] = [];
  for (let index = 0; index < source.lines.length; index = fenceAt(source, index)?.end ?? index + 1) {
    const [, marks, rest] = mark.exec(source.lines[index]) ?? [];
    if (!marks) continue;
    if (rest.trim()) open.push({ index, length: marks.length });
    else {
      // A longer closer also ends the shorter containers that were left open inside.
      while (open.length > 1 && open.at(-1)!.length < marks.length) pairs.set(open.pop()!.index, index);
      if (open.length > 0) pairs.set(open.pop()!.index, index);
    }
  }
  return pairs;
}
