/** Names that a snippet reads and nothing binds. Most are left to the reader on purpose, so each needs a further sign. */
import { codeWordsOf } from "../../docs/code_words.ts";
import type { Block } from "../../docs/document.ts";
import type { Language, NameUse } from "../../ecosystems/language.ts";
import type { Finding } from "../../judge/result.ts";
import { isElided } from "../../judge/snippets/excerpt.ts";
import { importsProject, languageOf, ownModules } from "../../plan/languages/mod.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import { edits } from "../../repo/nearest.ts";
import type { Repository } from "../../repo/repository.ts";
import { isCurrent, type ReferenceCheck, typedLines } from "../reference.ts";
import { partsOf } from "./slips.ts";

interface Snippet {
  readonly block: Block;
  readonly code: string;
  readonly language: Language;
  /** Undefined if it does not parse. */
  readonly uses?: readonly NameUse[];
}

const isRead = ({ role }: NameUse) => role === "read" || role === "owner" || role === "callee";

export const unboundReferences: ReferenceCheck = async ({ document }, { repository }) => {
  const snippets: Snippet[] = [];
  for (const block of document.blocks) {
    const language = languageOf(block), code = typedLines(block).join("\n");
    if (language) snippets.push({ block, code, language, uses: await language.namesIn?.(code) });
  }
  if (snippets.some(({ code }) => /import \*(?! as)/.test(code))) return [];
  // A snippet that does not parse may bind whatever it names.
  const onPage = new Set(
    snippets.flatMap(({ uses, code }) =>
      uses?.filter((use) => !isRead(use) && use.role !== "parameter").map(({ name }) => name) ?? code.split(/[^\w$]+/)
    ),
  );
  const reported = new Set<string>();
  return snippets.filter(({ block }) => isCurrent(block)).flatMap((snippet): Finding | [] => {
    const { block, language, uses = [] } = snippet;
    const own = new Set([
      ...uses.filter((use) => !isRead(use)).map(({ name }) => name),
      ...ownModules(language, repository),
    ]);
    const free = uses.filter(({ name }) => !own.has(name) && !onPage.has(name));
    const unused = free.length > 0 ? unusedIn(snippet) : [];
    for (const use of free.filter(({ name }) => !reported.has(name))) {
      const { name, row } = use;
      const meant = constantFor(use, snippet) ??
        unused.find((other) => isMeantBy(use, other, snippet, repository))?.name;
      if (!meant && !lacksImport(use, snippet, free, repository)) continue;
      reported.add(name);
      return {
        status: meant ? "DRIFT" : "GAP",
        doc: block.doc,
        line: block.line + row,
        reason: "unbound-name",
        detail: meant ? `nothing defines ${name}; perhaps ${meant}` : `it uses ${name}, which the page never imports`,
        cmd: block.lines[row],
        ...meant && { fix: { find: name, replace: meant, guess: true } },
      };
    }
    return [];
  });
};

/** Data alone may be JSON that is labelled as code. */
function constantFor({ name, role }: NameUse, { language: { constants = {} }, code }: Snippet): string | undefined {
  const isCode = /\w\(/.test(code) && !/^\s*[{[]/m.test(code);
  return isCode && role === "read" && Object.hasOwn(constants, name) ? constants[name] : undefined;
}

/** Imports and parameters only: a variable that nothing uses is simply the example's result. */
function unusedIn({ uses = [], code }: Snippet): NameUse[] {
  const words = Map.groupBy(code.split(/[^\w$]+/), (word) => word);
  // What is left out may use them.
  return isElided(code)
    ? []
    : uses.filter(({ name, role }) => (role === "import" || role === "parameter") && words.get(name)?.length === 1);
}

function isMeantBy(use: NameUse, unused: NameUse, { code, language }: Snippet, repository: Repository): boolean {
  const [name, other] = [use.name, unused.name];
  if (unused.row > use.row || name.length < 4 || /^[A-Z]/.test(name) !== /^[A-Z]/.test(other)) return false;
  if (name.length > 4 && edits(name, other) === 1) return name.replace(/s$/, "") !== other.replace(/s$/, "");
  if (unused.role === "import") return hasWordMore(name, other) || hasWordMore(other, name);
  // A callback often ignores its parameter, and calls a function that is named after it: `(event) => trackEvent()`.
  if (use.role === "callee") return false;
  const isSpeltOut = other.length > 2 && name.startsWith(other) && name !== `${other}s` &&
    (partsOf(name).length === 1 || other.length > 4 && importsProject(code, language, repository));
  return isSpeltOut || hasWordMore(other, name);
}

function hasWordMore(long: string, short: string): boolean {
  const parts = partsOf(long);
  return parts.some((_, at) => parts.toSpliced(at, 1).join().toLowerCase() === partsOf(short).join().toLowerCase());
}

/** A snippet that imports from the project is meant to show all its imports, unless it takes other names for granted too. */
function lacksImport(
  { name, role }: NameUse,
  { code, language }: Snippet,
  free: readonly NameUse[],
  repository: Repository,
): boolean {
  if (!language.definitions || !importsProject(code, language, repository) || isMadeUp(name)) return false;
  if (free.some((use) => use.name !== name)) return false;
  if (role === "owner" && language.isStandardModule?.(name)) {
    // Many pages take the standard library for granted, but not one that imports other parts of it.
    return language.imports(code).some(language.isStandardModule);
  }
  const own = ownModules(language, repository);
  return /^[A-Z][a-z]/.test(name) &&
    (codeWordsOf(repository)?.texts.entries().some(([path, text]) =>
      language.extension.test(path) && path.split("/").some((folder) => own.includes(folder)) &&
      !/\btests?\b/.test(path) &&
      text.includes(name) && text.matchAll(language.definitions!).some(([, defined]) => defined === name)
    ) ?? false);
}
