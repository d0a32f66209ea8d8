/** Names in code and in the prose that the project never spells, beside one that it does. */
import { codeWordsOf } from "../docs/code_words.ts";
import type { Block, Document, Passage } from "../docs/document.ts";
import { isAboutAnotherTime } from "../drift/context.ts";
import type { Finding } from "../judge/result.ts";
import { isOutOfUse } from "../judge/snippets/intent.ts";
import { languageOf } from "../plan/languages/mod.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { remembered } from "../remembered.ts";
import { edits } from "../repo/nearest.ts";
import { currentPassages, type ReferenceCheck, unknownIn } from "./reference.ts";

const NAME = /[A-Za-z_]\w*/g;
const TEXT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|(?:^|\s)(?:\/\/|# ).*/g;
/** The ways in which the common languages give something a name. */
const DECLARATIONS = [
  /\b(?:def|class|function|func?|fn|const|let|mut|va[lr]|type|struct|enum|interface|as|for) \*?(\w+)/g,
  /(\w+)(?: ?:?=(?!=)|: |, ?[\w, ]*:?=(?!=))/g,
  /^\s*(?:[\w<>[\]]+ )+(\w+)\(.*\{/g,
];
const IMPORTS = /\b(?:import|require|use|using)\b/;

/** How often each word stands in a page. */
const wordsOfPage = remembered(({ blocks, passages }: Document): ReadonlyMap<string, number> => {
  const times = new Map<string, number>();
  for (const text of [...blocks.flatMap(({ lines }) => lines), ...passages.map(({ text }) => text)]) {
    for (const word of text.match(NAME) ?? []) times.set(word, (times.get(word) ?? 0) + 1);
  }
  return times;
});

const wordsOfDocs = remembered(({ documents }: RepositoryPlan): ReadonlySet<string> =>
  new Set(documents.flatMap(({ document }) => [...wordsOfPage(document).keys()]))
);

const declaredIn = remembered(({ lines }: Block): ReadonlySet<string> =>
  new Set(
    lines.map(codeOf).flatMap((code) =>
      IMPORTS.test(code)
        ? code.match(NAME) ?? []
        : DECLARATIONS.flatMap((pattern) => [...code.matchAll(pattern)].map(([, name]) => name))
    ),
  )
);

/** The project's names of several words, by their first two letters. Few slips touch those. */
const longNamesOf = remembered((words: ReadonlySet<string>) =>
  Map.groupBy([...words].filter((word) => !word.includes("-") && isCompound(word)), (word) => word.slice(0, 2))
);

export const nameReferences: ReferenceCheck = ({ document }, plan) => {
  const blocks = document.blocks.filter((block) =>
    languageOf(block) && !block.directives.skip && !isOutOfUse(block) && !isAboutAnotherTime(block.doc, block.headings)
  );
  const passages = currentPassages(document);
  const cited = passages.flatMap(({ doc, spans }) =>
    spans.filter(({ text }) => /^[\w.:#]+(?:\(.*\))?$/.test(text))
      .map(({ text, line }) => ({ doc, line, lines: [text] }))
  );
  const words = blocks.length + cited.length > 0 && codeWordsOf(plan.repository)?.words;
  if (!words) return [];
  const declared = new Set(document.blocks.flatMap((block) => [...declaredIn(block)]));
  const onPage = wordsOfPage(document);
  const isUnknown = (name: string) =>
    name.length > 4 && name.length < 60 && !words.has(name) && !declared.has(name) && !isMadeUp(name);

  /** A name of another package may be near one of the project's by chance, but then the docs do not use both. */
  const inProject = (name: string) =>
    isCompound(name)
      ? longNamesOf(words).get(name.slice(0, 2))?.find((meant) =>
        isSlip(name, meant) && (wordsOfDocs(plan).has(meant) || hasSameLetters(name, meant)) ||
        onPage.get(name) === 1 && wordsOfDocs(plan).has(meant) && isMisremembered(name, meant)
      )
      : undefined;

  const findings: Finding[] = [];
  for (const place of [...blocks, ...cited]) {
    for (const name of namesIn(place.lines).filter(isUnknown)) {
      const local = onPage.get(name) === 1 &&
        namesIn(place.lines).find((meant) => declared.has(meant) && isSlip(name, meant));
      const meant = local || inProject(name);
      if (!meant) continue;
      findings.push(
        local
          ? { ...unknownIn(place, name, `nothing defines ${name}`, meant), reason: "unbound-name" }
          : unknownIn(place, name, `the project's code has no ${name}`, meant),
      );
    }
  }
  return [...findings, ...renamedEntries(passages, words, onPage)];
};

/** In a list of the project's names, one that the code has only with another word in it, and that name is not listed. */
function renamedEntries(
  passages: readonly Passage[],
  words: ReadonlySet<string>,
  onPage: ReadonlyMap<string, number>,
): Finding[] {
  const entries = passages.filter(({ kind }) => kind === "item" || kind === "row").flatMap((passage) => {
    const name = passage.text.match(/^`(\w+)`/)?.[1];
    return name && isCompound(name) ? { ...passage, name } : [];
  });
  return [...Map.groupBy(entries, ({ doc, headings }) => [doc, ...headings].join("\n")).values()].flatMap((list) => {
    const unknown = list.filter(({ name }) => !words.has(name));
    if (unknown.length > list.length / 2 || list.length - unknown.length < 2) return [];
    return unknown.flatMap(({ doc, line, name }) => {
      const parts = partsOf(name);
      const rest = (other: string) => partsOf(other).filter((part, at) => part === parts[at]);
      const meant = parts.length > 2 &&
        longNamesOf(words).get(name.slice(0, 2))?.filter((other) =>
          partsOf(other).length === parts.length && rest(other).length === parts.length - 1 && !onPage.has(other) &&
          partsOf(other)[0] === parts[0] && partsOf(other).at(-1) === parts.at(-1)
        );
      return meant && meant.length === 1
        ? unknownIn({ doc, line, lines: [name] }, name, `the project's code has no ${name}`, meant[0])
        : [];
    });
  });
}

function namesIn(lines: readonly string[]): string[] {
  return [...new Set(lines.flatMap((text) => codeOf(text).match(NAME) ?? []))];
}

function codeOf(line: string): string {
  return line.slice(0, 400).replace(TEXT, " ");
}

function partsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
}

function isCompound(name: string): boolean {
  return name.length > 6 && /[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]_[A-Za-z]/.test(name) && !/\d/.test(name);
}

function hasSameLetters(name: string, meant: string): boolean {
  const sorted = (word: string) => [...word.toLowerCase()].sort().join("");
  return sorted(name) === sorted(meant);
}

/** A letter left out, doubled, swapped or in the wrong case. A changed letter often gives a real sibling, as in `set_xlim`. */
function isSlip(name: string, meant: string): boolean {
  if (name[0] !== meant[0] || Math.abs(name.length - meant.length) > 1 || meant.length < 5 || /\d/.test(name + meant)) {
    return false;
  }
  if (name.toLowerCase() === meant.toLowerCase()) {
    return [name, meant].every((word) => /[a-z]/.test(word) && /.[A-Z]/.test(word));
  }
  // Another ending makes another word, as `parsed` is beside `parse`.
  const stems = (word: string) => partsOf(word).map((part) => part.replace(/[dnrs]$/i, "")).join(" ");
  return edits(name, meant) === 1 && (name.length !== meant.length || hasSameLetters(name, meant)) &&
    partsOf(name).length === partsOf(meant).length && stems(name) !== stems(meant);
}

/** One long word of a name differs in a letter or two, as in `needs_backoff` for `needs_backout`. */
function isMisremembered(name: string, meant: string): boolean {
  if (name.length !== meant.length) return false;
  const [ours, theirs] = [partsOf(name), partsOf(meant)];
  const differing = ours.filter((part, at) => part !== theirs[at]);
  return ours.length === theirs.length && differing.length === 1 && differing[0].length > 6 &&
    theirs[ours.indexOf(differing[0])].startsWith(differing[0].slice(0, 3)) && edits(name, meant) <= 2;
}
