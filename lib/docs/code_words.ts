import { isMarkup } from "./conventions.ts";
import { textOf } from "./navigation.ts";
import { remembered } from "../remembered.ts";
import type { Repository } from "../repo/repository.ts";

const NOT_SOURCE =
  /\.(?:png|jpe?g|gif|svg|ico|webp|woff2?|ttf|pdf|zip|gz|jar|mp4|lock|sum|map|txt)$|lock\.(?:json|yaml)$/i;
const MOST_CHARACTERS = 40_000_000;

/** What the repository's code spells. Undefined where it is too large to read, since then nothing is known to be absent. */
export const codeWordsOf = remembered(
  (repository: Repository): { words: ReadonlySet<string>; texts: ReadonlyMap<string, string> } | undefined => {
    const texts = new Map<string, string>();
    const words = new Set<string>();
    let size = 0;
    for (const path of repository.files) {
      if (isMarkup(path) || NOT_SOURCE.test(path)) continue;
      const text = textOf(path, repository.read);
      if ((size += text.length) > MOST_CHARACTERS) return undefined;
      texts.set(path, text);
      for (const word of `${path} ${text}`.match(/[A-Za-z_][\w-]{0,80}/g) ?? []) {
        words.add(word);
        if (word.includes("-")) word.split("-").forEach((part) => words.add(part));
      }
    }
    return { words, texts };
  },
);
