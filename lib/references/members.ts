import { codeWordsOf } from "../docs/code_words.ts";
import { LANGUAGES, ownModules } from "../plan/languages/mod.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import { remembered } from "../remembered.ts";
import { nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import { codeOf, declaredOn, placesIn } from "./places.ts";
import { type ReferenceCheck, unknownIn } from "./reference.ts";
import { isCompound } from "./slips.ts";

const MEMBER = /(?<![\w./@:-])(\w+)(?:\.|::)((?:[a-z]\w*\.)*)(\w+)(?![\w/-]|\.\w)/g;

/** The project's modules and classes, unless their language lets them have members that they never spell. */
const ownersOf = remembered((repository: Repository): ReadonlySet<string> => {
  const texts = [...codeWordsOf(repository)?.texts ?? []].filter(([path]) =>
    !/test|spec|example|bench|vendor/i.test(path)
  );
  return new Set(LANGUAGES.flatMap((language) => {
    const sources = texts.filter(([path]) => language.extension.test(path)).map(([, text]) => text);
    if (sources.length === 0 || sources.some((text) => language.offersUnspelt?.test(text))) return [];
    // A class with a parent may inherit the member from another package.
    const classes = sources.flatMap((text) =>
      [...text.matchAll(/^(?:export |pub |public )?(?:class|struct|enum) ([A-Z]\w+)(?::| \{)$/gm)].map(([, name]) =>
        name
      )
    );
    return [...ownModules(language, repository).map((module) => module.replace(/.*\//, "")), ...classes];
  }));
});

/** A member of one of the project's modules or classes, which the project's code never spells. */
export const memberReferences: ReferenceCheck = (page, { repository }) =>
  placesIn(page).flatMap((place) =>
    place.lines.flatMap((text, at) =>
      [...codeOf(text).matchAll(MEMBER)].flatMap(([, owner, , name]) => {
        const declared = declaredOn(page.document);
        if (!isCompound(name) || isMadeUp(name) || declared.has(name) || !ownersOf(repository).has(owner)) return [];
        const { words } = codeWordsOf(repository)!;
        const detail = `the project's code has no ${name}`;
        return words.has(name) ? [] : unknownIn(place, name, detail, nearest(name, words), place.line + at);
      })
    )
  );
