/** Names in code and in the prose that the project never spells, beside one that it does. */
import { codeWordsOf } from "../docs/code_words.ts";
import type { Block, Document, Passage } from "../docs/document.ts";
import type { Finding } from "../judge/result.ts";
import { languageOf } from "../plan/languages/mod.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { remembered } from "../remembered.ts";
import { swapsOf } from "../shell/well_known.ts";
import { currentBlocks, currentPassages, isCurrent, type ReferenceCheck, typedLines, unknownIn } from "./reference.ts";
import { hasSameLetters, isCompound, isMisremembered, isSlip, partsOf } from "./slips.ts";

const NAME = /[A-Za-z_]\w*/g;
const TEXT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|(?:^|\s)(?:\/\/|# ).*/g;
/** The ways in which the common languages give something a name. */
const DECLARATIONS = [
  /\b(?:def|class|function|func?|fn|const|let|mut|va[lr]|type|struct|enum|interface|as|for) \*?(\w+)/g,
  /(?<!(?<!\b(?:self|this|cls))\.)\b(\w+)(?: ?:?=(?!=)|: |, ?[\w, ]*:?=(?!=))/g,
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

export const nameReferences: ReferenceCheck = ({ document, steps }, plan) => {
  const blocks = currentBlocks(document);
  const snippets = blocks.filter(languageOf).map((block) => ({ ...block, lines: typedLines(block) }));
  const commands = steps.filter(({ block }) => isCurrent(block) && !languageOf(block))
    .flatMap(({ block: { doc }, lines }) =>
      lines.filter(({ command }) => !command.guess)
        .map(({ command: { line, text } }) => ({ doc, line, lines: text.split("\n") }))
    );
  const passages = currentPassages(document);
  const cited = passages.flatMap(({ doc, spans }) => spans.map(({ text, line }) => ({ doc, line, lines: [text] })));
  // A reference often gives each setting a heading.
  const titles = document.passages.filter(({ kind, text }) => kind === "heading" && /^[a-z]\w+$/.test(text))
    .filter(({ text, skipped }) => isCompound(text) && !skipped).map(({ doc, line, text }) => ({
      doc,
      line,
      lines: [text],
    }));
  const places = [...snippets, ...commands, ...cited, ...titles];
  const words = places.length > 0 && codeWordsOf(plan.repository)?.words;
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
      : name.length > 6 && onPage.get(name) === 1
      ? swapsOf(name).find((meant) => words.has(meant) && wordsOfDocs(plan).has(meant) && isSlip(name, meant))
      : undefined;

  const findings: Finding[] = [];
  for (const place of places) {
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
