/** Names in code and in the prose that the project never spells, beside one that it does. */
import { codeWordsOf } from "../../docs/code_words.ts";
import type { Passage } from "../../docs/document.ts";
import type { Finding } from "../../judge/result.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { remembered } from "../../remembered.ts";
import { swapsOf } from "../../shell/well_known.ts";
import { currentPassages, type ReferenceCheck, unknownIn } from "../reference.ts";
import { declaredOn, excerptsOf, variablesIn, wordsInCode, wordsOfPage } from "./excerpts.ts";
import { hasSameLetters, isCompound, isMisremembered, isSlip, partsOf } from "./slips.ts";

const wordsOfDocs = remembered(({ documents }: RepositoryPlan): ReadonlySet<string> =>
  new Set(documents.flatMap(({ document }) => [...wordsOfPage(document).keys()]))
);

/** The project's names of several words, by their first two letters. Few slips touch those. */
const longNamesOf = remembered((words: ReadonlySet<string>) =>
  Map.groupBy([...words].filter(isCompound), (word) => word.slice(0, 2))
);

/** Parsers and settings readers turn `max_width` into `max-width`, and both into `maxWidth`. */
function spellingsOf(name: string): string[] {
  const parts = partsOf(name).map((part) => part.toLowerCase());
  return name.includes("-")
    ? [name, parts.join("_"), parts.join("_").toUpperCase(), name.replace(/-(.)/g, (_, first) => first.toUpperCase())]
    : [name];
}

export const nameReferences: ReferenceCheck = (page, plan) => {
  const { document } = page;
  const excerpts = excerptsOf(page);
  const words = excerpts.length > 0 && codeWordsOf(plan.repository)?.words;
  if (!words) return [];
  const declared = declaredOn(document), onPage = wordsOfPage(document), inDocs = wordsOfDocs(plan);
  const isUnknown = (name: string) =>
    name.length > 4 && name.length < 60 && !declared.has(name) && !isMadeUp(name) &&
    !spellingsOf(name).some((spelling) => words.has(spelling));

  const longWords = Map.groupBy(onPage.keys().filter((word) => word.length > 8), (word) => word.slice(0, 2));

  /** A name of another package may be near one of the project's by chance, but then the docs do not use both. */
  const inProject = (name: string) =>
    isCompound(name)
      ? longNamesOf(words).get(name.slice(0, 2))?.map((word) => name.includes("-") ? word.replaceAll("_", "-") : word)
        .find((meant) =>
          isSlip(name, meant) && (inDocs.has(meant) || hasSameLetters(name, meant)) ||
          onPage.get(name) === 1 && inDocs.has(meant) && isMisremembered(name, meant)
        )
      : name.length > 6 && onPage.get(name) === 1
      // A word of its own must be long before a letter more or less is surely a slip.
      ? (name.length > 8 ? longWords.get(name.slice(0, 2)) ?? [] : swapsOf(name))
        .find((meant) => words.has(meant) && inDocs.has(meant) && isSlip(name, meant))
      : undefined;

  const findings: Finding[] = [];
  for (const excerpt of excerpts) {
    const names = wordsInCode(excerpt);
    const variables = variablesIn(excerpt), own = names.filter((name) => declared.has(name));
    for (const name of names.filter(isUnknown)) {
      const local = onPage.get(name) === 1 && variables.has(name) && own.find((meant) => isSlip(name, meant));
      const meant = local || inProject(name);
      if (!meant) continue;
      findings.push(
        local
          ? { ...unknownIn(excerpt, name, `nothing defines ${name}`, meant), reason: "unbound-name" }
          : unknownIn(excerpt, name, `the project's code has no ${name}`, meant),
      );
    }
  }
  return [...findings, ...renamedEntries(currentPassages(document), words, onPage)];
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
    // A settings reader puts its own prefix before the name of each variable.
    const unknown = list.filter(({ name }) =>
      !words.has(name) && !words.has(name.replace(/^[A-Z]+_/, "").toLowerCase())
    );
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
