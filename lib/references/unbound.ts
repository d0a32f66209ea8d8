/** Names that a snippet reads and nothing binds. Most are left to the reader on purpose, so each needs a further sign. */
import { codeWordsOf } from "../docs/code_words.ts";
import type { Block } from "../docs/document.ts";
import type { Language, NameUse } from "../ecosystems/language.ts";
import type { Finding } from "../judge/result.ts";
import { isElided } from "../judge/snippets/excerpt.ts";
import { importsProject, languageOf, ownModules } from "../plan/languages/mod.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import { edits } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import { isCurrent, type ReferenceCheck, typedLines } from "./reference.ts";
import { partsOf } from "./slips.ts";

interface Snippet {
  readonly block: Block;
  readonly code: string;
  readonly language: Language;
  /** Undefined if it does not parse. */
  readonly uses?: readonly NameUse[];
}

const isRead = ({ role }: NameUse) => role === "read" || role === "owner";

export const unboundReferences: ReferenceCheck = async ({ document }, { repository }) => {
  const snippets: Snippet[] = [];
  for (const block of document.blocks) {
    const language = languageOf(block), code = typedLines(block).join("\n");
    if (language) snippets.push({ block, code, language, uses: await language.namesIn?.(code) });
  }
  const reported = new Set<string>();
  return snippets.flatMap((snippet): Finding | [] => {
    const { block, uses = [] } = snippet;
    if (!isCurrent(block)) return [];
    const bound = new Set(uses.filter((use) => !isRead(use)).map(({ name }) => name));
    for (const use of uses.filter(({ name }) => !bound.has(name) && !reported.has(name))) {
      const { name, row } = use;
      if (ownModules(snippet.language, repository).includes(name)) continue;
      const meant = constantFor(name, snippet) ?? unusedLike(use, snippet, snippets);
      if (!meant && !lacksImport(use, snippet, snippets, repository)) continue;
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
function constantFor(name: string, { language: { constants = {} }, code }: Snippet): string | undefined {
  return Object.hasOwn(constants, name) && /\w\(/.test(code) && !/^\s*[{[]/m.test(code) ? constants[name] : undefined;
}

/** One that does not parse may bind whatever it names. */
function mayBind({ uses, code }: Snippet, name: string): boolean {
  return uses?.some((use) => use.name === name && !isRead(use)) ?? code.includes(name);
}

/** The snippet binds nearly that name before, and never uses it. */
function unusedLike({ name, row }: NameUse, snippet: Snippet, snippets: readonly Snippet[]): string | undefined {
  const { uses = [], code } = snippet;
  const times = (word: string) => code.split(/[^\w$]+/).filter((other) => other === word).length;
  const unused = uses.filter((use) =>
    !isRead(use) && use.role !== "definition" && (use.role === "parameter" ? use.row <= row : use.row < row) &&
    isNear(name, use.name) && times(use.name) === 1
  );
  const isAnothersParameter = ({ uses }: Snippet) => uses?.some((use) => use.name === name && use.role === "parameter");
  // What is left out may use the one, and bind the other.
  if (
    unused.length === 0 || isElided(code) ||
    snippets.some((other) => mayBind(other, name) && !isAnothersParameter(other))
  ) return;
  const later = snippets.slice(snippets.indexOf(snippet) + 1);
  return unused.find((use) =>
    use.role === "parameter" || !later.some((other) => other.code.includes(use.name) && !mayBind(other, use.name))
  )?.name;
}

/** One has a word more than the other, or they differ in a letter. */
function isNear(name: string, other: string): boolean {
  if (Math.min(name.length, other.length) < 4 || /^[A-Z]/.test(name) !== /^[A-Z]/.test(other)) return false;
  const [short, long] = [name, other].map((word) => partsOf(word).map((part) => part.toLowerCase()))
    .sort((a, b) => a.length - b.length);
  return long.length === short.length + 1 && long.some((_, at) => long.toSpliced(at, 1).join() === short.join()) ||
    edits(name, other) === 1 && name.length > 4 && name.replace(/s$/, "") !== other.replace(/s$/, "");
}

/** A snippet that imports from the project is meant to show all its imports. */
function lacksImport(
  { name, role }: NameUse,
  { code, language, uses = [] }: Snippet,
  snippets: readonly Snippet[],
  repository: Repository,
): boolean {
  if (!language.definitions || !importsProject(code, language, repository) || isMadeUp(name)) return false;
  if (snippets.some((other) => mayBind(other, name) || /import \*/.test(other.code))) return false;
  if (role === "owner" && language.isStandardModule?.(name)) {
    // Many pages take the standard library for granted, but not one that imports other parts of it.
    return language.imports(code).some(language.isStandardModule) &&
      uses.every((use) => use.name === name || snippets.some((other) => mayBind(other, use.name)));
  }
  const own = ownModules(language, repository);
  return /^[A-Z][a-z]/.test(name) &&
    (codeWordsOf(repository)?.texts.entries().some(([path, text]) =>
      language.extension.test(path) && path.split("/").some((folder) => own.includes(folder)) &&
      !/\btests?\b/.test(path) &&
      text.includes(name) && text.matchAll(language.definitions!).some(([, defined]) => defined === name)
    ) ?? false);
}
