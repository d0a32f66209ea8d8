import { codeWordsOf } from "../../docs/code_words.ts";
import type { Document } from "../../docs/document.ts";
import { captures, type Language } from "../../ecosystems/language.ts";
import { LANGUAGES, ownModules } from "../../plan/languages/mod.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import { remembered } from "../../remembered.ts";
import { nearest } from "../../repo/nearest.ts";
import type { Repository } from "../../repo/repository.ts";
import { type ReferenceCheck, unknownIn } from "../reference.ts";
import { declaredOn, excerptsOf, withoutProse } from "./excerpts.ts";
import { isCompound } from "./slips.ts";

const MEMBER = /(?<![\w./@:-])(\w+)(?:\.|::)(\w+)(?![\w/-]|\.[a-z]{1,4}(?![\w(]))/g;
/** A class with a parent may inherit a member from another package. */
const PLAIN_CLASS = /^(?:export |public )?(?:final )?class ([A-Z]\w+)(?::| \{)$/gm;

/** The project's modules and classes, unless their language lets them have members that they never spell. */
const ownersOf = remembered((repository: Repository): ReadonlyMap<Language, ReadonlySet<string>> => {
  const texts = [...codeWordsOf(repository)?.texts ?? []].filter(([path]) =>
    !/test|spec|example|bench|vendor/i.test(path)
  );
  return new Map(LANGUAGES.map((language) => {
    const sources = texts.filter(([path]) => language.extension.test(path)).map(([, text]) => text);
    if (sources.length === 0 || sources.some((text) => language.offersUnspelt?.test(text))) {
      return [language, new Set()];
    }
    const modules = ownModules(language, repository).map((module) => module.replace(/.*\//, ""));
    return [language, new Set([...modules, ...sources.flatMap((text) => captures(text, PLAIN_CLASS))])];
  }));
});

/** A member of one of the project's modules or classes, which the project's code never spells. */
export const memberReferences: ReferenceCheck = (page, { repository }) =>
  excerptsOf(page).flatMap((excerpt) =>
    excerpt.lines.flatMap((text, at) =>
      [...withoutProse(text).matchAll(MEMBER)].flatMap(([, owner, name]) => {
        const isPagesOwn = declaredOn(page.document).has(name) || assignedOn(page.document).has(owner);
        if (!isCompound(name) || isMadeUp(name) || name in Function || isPagesOwn) return [];
        const isProjects = ownersOf(repository).entries().some(([language, owners]) =>
          (excerpt.writtenIn ?? language) === language && owners.has(owner)
        );
        const words = isProjects && codeWordsOf(repository)!.words;
        return words && !words.has(name)
          ? unknownIn(excerpt, name, `the project's code has no ${name}`, nearest(name, words), excerpt.line + at)
          : [];
      })
    )
  );

const assignedOn = remembered(({ blocks }: Document): ReadonlySet<string> =>
  new Set(blocks.flatMap(({ lines }) => captures(lines.join("\n"), /\b(\w+) :?= (?!require)/g)))
);
