import { distance } from "fastest-levenshtein";

/** The candidate that `word` is plausibly a slip for. Case, `-` and `_` count for little; the first wins a tie. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const wanted = letters(word);
  let best: string | undefined;
  let bestScore = Infinity;
  for (const candidate of candidates) {
    const offered = letters(candidate);
    const allowed = Math.min(3, Math.floor(Math.max(wanted.length, offered.length) / 3));
    if (Math.abs(wanted.length - offered.length) > allowed) continue;
    const edits = isSwap(wanted, offered) ? 1 : distance(wanted, offered);
    const score = candidate === word ? -1 : edits;
    if (edits <= allowed && score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

function letters(word: string): string {
  return word.toLowerCase().replace(/[-_]/g, "");
}

/** Two neighbours typed in the wrong order are one slip, though two edits. */
function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at + 1 < a.length && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
