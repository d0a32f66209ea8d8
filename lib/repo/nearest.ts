import distance from "leven";

/** The candidate that `word` is plausibly a slip for. Case, `-` and `_` count for little; the first wins a tie. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = letters(word);
  let best: string | undefined;
  let bestScore = Infinity;
  for (const candidate of candidates) {
    const offered = letters(candidate);
    const allowed = Math.min(3, Math.floor(Math.max(wanted.length, offered.length) / 3));
    if (Math.abs(wanted.length - offered.length) > allowed) continue;
    const slips = edits(wanted, offered);
    const score = candidate === word ? -1 : slips;
    if (slips <= allowed && score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

function letters(word: string): string {
  return word.toLowerCase().replace(/[-_]/g, "");
}

/** Swapping two neighbours is one edit. */
export function edits(a: string, b: string): number {
  const count = distance(a, b);
  if (count !== 2 || a.length !== b.length) return count;
  const at = [...a].findIndex((letter, index) => letter !== b[index]);
  return a[at] === b[at + 1] && a[at + 1] === b[at] ? 1 : 2;
}
