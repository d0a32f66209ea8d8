import type { Block } from "../../docs/document.ts";
import type { Repository } from "../../repo/repository.ts";
import { isInModules, type Language } from "../../ecosystems/language.ts";
import { ECOSYSTEMS } from "../../ecosystems/mod.ts";

export const LANGUAGES: readonly Language[] = ECOSYSTEMS.flatMap(({ languages = [] }) => languages);

export function languageNamed(label: string | undefined): Language | undefined {
  return LANGUAGES.find(({ labels }) => label !== undefined && labels.includes(label));
}

export function languageOf(block: Block): Language | undefined {
  return languageNamed(block.language) ?? LANGUAGES.find((language) => language.claims?.(block));
}

const known = new WeakMap<Repository, Map<Language, string[]>>();

/** Worked out once for each repository, as it may take a look at every file's name. */
export function ownModules(language: Language, repository: Repository): string[] {
  if (!known.has(repository)) {
    known.set(repository, new Map(LANGUAGES.map((language) => [language, language.ownModules(repository)])));
  }
  return known.get(repository)!.get(language)!;
}

export function importsProject(code: string, language: Language, repository: Repository): boolean {
  return language.imports(code).some((imported) => isInModules(imported, ownModules(language, repository))) ||
    language.usesUnimported?.(code, repository) === true;
}
