import { edits } from "../repo/nearest.ts";
import { undashed } from "../shell/flag_words.ts";

/** The candidates that are spelt most nearly like the word, if any is near. Dashes do not count. */
export function nearestWords(word: string, candidates: Iterable<string>): string[] {
  const name = undashed(word);
  const allowed = name.length < 3 ? 0 : name.length < 8 ? 1 : 2;
  const near = [...candidates].filter((other) => other !== word && (allowed === 0 || undashed(other).length > 1))
    .map((other) => ({ other, edits: edits(name, undashed(other)) }))
    .filter(({ edits }) => edits <= allowed);
  const fewest = Math.min(...near.map(({ edits }) => edits));
  return near.filter(({ edits }) => edits === fewest).map(({ other }) => other);
}

/**
 * The word looks like a slip of the finger for one of the candidates. That is narrower than being near: a plural, a
 * negation, another case, digit or separator and British spelling are all how real flags differ.
 */
export function isTypo(word: string, candidates: Iterable<string>): boolean {
  const stem = (flag: string) =>
    undashed(flag).toLowerCase().replace(/^(?:no|un|de|in|en)-?|[-_\d]|s$/g, "").replace("our", "or").replace(
      "iz",
      "is",
    );
  const name = undashed(word);
  return name.length >= 4 &&
    nearestWords(word, candidates).some((other) =>
      stem(other) !== stem(word) && other.startsWith("--") === word.startsWith("--") &&
      edits(name, undashed(other)) <= (name.length < 12 ? 1 : 2)
    );
}
