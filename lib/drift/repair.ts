import distance from "leven";
import { suggestedBy } from "../judge/rejection.ts";
import type { Fix } from "../judge/result.ts";
import { typographicFlag, undashed, wholeWord } from "../shell/flag_words.ts";
import { flagsOf } from "./judge_flag.ts";
import { edits } from "../repo/nearest.ts";
import { nearestWords } from "./spelling.ts";
import { flatten, isBuiltIn } from "./tool.ts";
import type { Gone } from "./verdict.ts";

export interface Repair {
  readonly word: string;
  readonly guess: boolean;
}

interface Entry {
  readonly name: string;
  readonly names: readonly string[];
  readonly text: string;
}

/** The flag or subcommand that was probably meant. `isCited` tells whether the documents name a word anywhere. */
export function likelyRepair(gone: Gone, isCited: (word: string) => boolean): Repair | undefined {
  const entries = entriesOf(gone);
  const names = gone.of === "flag" ? flagsOf(scopeOf(gone)) : new Set(entries.flatMap(({ names }) => names));
  const name = undashed(gone.name);
  if (typographicFlag(gone.name)) return { word: names.has(`--${name}`) ? `--${name}` : `-${name}`, guess: false };

  const near = gone.unlisted ?? nearestWords(gone.name, names);
  if (near.length > 0) return { word: near[0], guess: near.length > 1 };

  const suggested = suggestedBy(gone.refusal?.output ?? "").filter((word) => names.has(word));
  if (suggested.length > 0) {
    // Parsers also offer `ls` for `rm`, and `--no-cache` for `--cache`.
    const [word] = suggested;
    const close = edits(name, undashed(word)) <= name.length / 3 ||
      (name.length > 2 && undashed(word).startsWith(name));
    return {
      word,
      guess: new Set(suggested).size > 1 || !close || word.startsWith("--no-") !== name.startsWith("no-"),
    };
  }

  const longer = [...names].filter((word) => isShortFor(name, undashed(word)));
  if (longer.length === 1) return { word: longer[0], guess: true };

  // After a rename, the new name is the one that the documents lack, and its description is often unchanged.
  // A single letter is no new name for a word.
  const described = new Set(wordsOf(gone.cited.text));
  const ranked = entries.filter((entry) => !isCited(entry.name) && (entry.name.length > 2 || name.length < 3))
    .map((entry) => ({ entry, shared: wordsOf(entry.text).filter((word) => described.has(word)).length }))
    .toSorted((a, b) => b.shared - a.shared);
  const stands = ranked.length === 1 || (ranked.length > 1 && ranked[0].shared > Math.max(1, ranked[1].shared));
  return stands ? { word: ranked[0].entry.name, guess: true } : undefined;
}

/** A fix replaces the first match on its line, so it takes in as much of what precedes the word as makes it the first. */
export function fixOnLine(line: string, word: string, { word: replacement, guess }: Repair): Fix | undefined {
  const at = line.search(wholeWord(word));
  if (at < 0) return undefined;
  const lead = line.indexOf(word) === at ? "" : line.slice(0, at).trimStart();
  return { find: lead + word, replace: lead + replacement, guess };
}

/** As `mins` is for `minutes`: the same start, and then some of the same letters in order. */
function isShortFor(short: string, word: string): boolean {
  return short.length > 3 && word.length > short.length && word.startsWith(short.slice(0, 3)) &&
    distance(short, word) === word.length - short.length;
}

function scopeOf({ node, anywhere }: Gone) {
  return anywhere ? flatten(node) : [node];
}

function entriesOf(gone: Gone): Entry[] {
  if (gone.of === "subcommand") {
    return (gone.node.screen?.subcommands ?? []).filter(({ name }) => !isBuiltIn(name))
      .map(({ name, aliases, text }) => ({ name, names: [name, ...aliases], text }));
  }
  const entries = scopeOf(gone).flatMap(({ screen }) => [...screen?.options.values() ?? []])
    .map(({ names, text }) => ({ name: names.reduce((a, b) => b.length > a.length ? b : a), names, text }))
    .filter(({ name }) => !/^--?(?:h|help|version)$/.test(name));
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()];
}

function wordsOf(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/(?<![\w-])-\w\b|[a-z]{4,}/g))];
}
