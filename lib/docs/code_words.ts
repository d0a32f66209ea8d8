import { isMarkup } from "./conventions.ts";
import { textOf } from "./navigation.ts";
import { remembered } from "../remembered.ts";
import type { Repository } from "../repo/repository.ts";

const NOT_SOURCE =
  /\.(?:png|jpe?g|gif|svg|ico|webp|woff2?|ttf|pdf|zip|gz|jar|mp4|lock|sum|map|txt)$|lock\.(?:json|yaml)$/i;
/** It defines nothing, so it is read last, and only as far as there is room. */
const TEST_DATA = /(?:^|\/)(?:_*fixtures_*|test_?data|__snapshots__)\//;
const MOST_CHARACTERS = 40_000_000;

/** What the repository's code spells. Undefined where it is too large to read, since then nothing is known to be absent. */
export const codeWordsOf = remembered(
  (repository: Repository): { words: ReadonlySet<string>; texts: ReadonlyMap<string, string> } | undefined => {
    const texts = new Map<string, string>();
    const words = new Set<string>();
    let size = 0;
    const { data = [], code = [] } = Object.groupBy(repository.files, (path) => TEST_DATA.test(path) ? "data" : "code");
    for (const path of [...code, ...data]) {
      if (isMarkup(path) || NOT_SOURCE.test(path)) continue;
      const text = textOf(path, repository.read);
      if ((size += text.length) > MOST_CHARACTERS) return TEST_DATA.test(path) ? { words, texts } : undefined;
      texts.set(path, text);
      for (const word of `${path} ${text}`.match(/[A-Za-z_][\w-]{0,80}/g) ?? []) {
        words.add(word);
        if (word.includes("-")) word.split("-").forEach((part) => words.add(part));
      }
    }
    return { words, texts };
  },
);
