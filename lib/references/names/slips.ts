/** Whether one word is a mistake for another, and not another word. */
import { edits } from "../../repo/nearest.ts";

export function partsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
}

export function isCompound(name: string): boolean {
  return name.length > 6 && /[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z][_-][A-Za-z]/.test(name) && !/\d/.test(name);
}

export function hasSameLetters(name: string, meant: string): boolean {
  const sorted = (word: string) => [...word.toLowerCase()].sort().join("");
  return sorted(name) === sorted(meant);
}

/** A letter left out, doubled, swapped or in the wrong case. A changed letter often gives a real sibling, as in `set_xlim`. */
export function isSlip(name: string, meant: string): boolean {
  if (name[0] !== meant[0] || Math.abs(name.length - meant.length) > 1 || meant.length < 5 || /\d/.test(name + meant)) {
    return false;
  }
  if (name.toLowerCase() === meant.toLowerCase()) {
    // Packages differ in how they write an acronym, as in `baseURL` and `baseUrl`.
    return [name, meant].every((word) => /[a-z]/.test(word) && /.[A-Z]/.test(word) && !/[A-Z]{2}/.test(word));
  }
  // A letter in front of a word makes another, as in `run_sync` and `run_async`.
  const others = partsOf(meant);
  if (partsOf(name).some((part, at) => part.slice(1) === others[at] || part === others[at]?.slice(1))) return false;
  // Another ending makes another word, as `parsed` is beside `parse`.
  const stems = (word: string) => partsOf(word).map((part) => part.replace(/[dnr]?s?$/i, "")).join(" ");
  return edits(name, meant) === 1 && (name.length !== meant.length || hasSameLetters(name, meant)) &&
    partsOf(name).length === partsOf(meant).length && stems(name) !== stems(meant);
}

/** One long word of a name differs in a letter or two, as in `needs_backoff` for `needs_backout`. */
export function isMisremembered(name: string, meant: string): boolean {
  if (name.length !== meant.length) return false;
  const [ours, theirs] = [partsOf(name), partsOf(meant)];
  const differing = ours.filter((part, at) => part !== theirs[at]);
  return ours.length === theirs.length && differing.length === 1 && differing[0].length > 6 &&
    theirs[ours.indexOf(differing[0])].startsWith(differing[0].slice(0, 3)) && edits(name, meant) <= 2;
}
