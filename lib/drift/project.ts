import type { Document } from "../docs/document.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { Problem } from "../problem.ts";
import type { Repository } from "../repo/repository.ts";
import { flagsIn, undashed } from "../shell/flag_words.ts";
import type { CommandNode } from "./tool.ts";
import type { Project } from "./verdict.ts";

const MOST_CHARACTERS_READ = 30_000_000;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|c|cc|cpp|h|hpp|sh|bash|rb|pl|php|lua|java|kt|swift|zig)$|(?:^|\/)[a-z][\w-]*$/;
const NOT_THE_PROGRAM =
  /(?:^|\/)(?:tests?|specs?|__tests__|testdata|fixtures|examples?|docs?|vendor)\/|[._](?:test|spec)\./;

export function describeProject(plan: RepositoryPlan, tools: readonly CommandNode[]): Project {
  const documents = plan.documents.map(({ document }) => document);
  const own = new Set(tools.map(({ words }) => words[0]));
  const source = once(() => {
    const identifiers = new Set<string>(), flags = new Set<string>();
    for (const text of readFiles(plan.repository, (path) => CODE.test(path) && !NOT_THE_PROGRAM.test(path))) {
      for (const word of new Set(text.match(/\w[\w-]*/g))) identifiers.add(identifier(word));
      for (const flag of text.match(/(?<=["'])--[a-z][\w-]+(?=["'])/g) ?? []) flags.add(flag);
    }
    return { identifiers, flags };
  });
  const foreignFlags = once(() => new Set(documents.flatMap(codeOf).flatMap((line) => flagsOfOthers(line, own))));
  const shownWords = once(() =>
    new Set(
      documents.flatMap(({ blocks }) => blocks)
        .filter(({ language, directives }) => directives.file || !/^(?:|text|console|\w*sh|shell.*)$/.test(language))
        .flatMap(({ doc, lines }) =>
          lines.flatMap((line) => line.match(/[\w-]+/g) ?? []).map((word) => `${doc} ${word}`)
        ),
    )
  );
  return {
    tools,
    inSource: (name) => [name, name.replace(/^--no-/, "")].some((form) => source().identifiers.has(identifier(form))),
    flagsInSource: () => source().flags,
    usedByOthers: (flag) => foreignFlags().has(flag),
    definedIn: (doc, word) => shownWords().has(`${doc} ${word}`),
  };
}

/** Every line of a block, and every piece of inline code. */
export function codeOf({ blocks, passages }: Document): string[] {
  return [...blocks.flatMap(({ lines }) => lines), ...passages.flatMap(({ spans }) => spans.map(({ text }) => text))];
}

/** The text of the repository's files, as far as is reasonable to read. */
export function* readFiles(repository: Repository, wanted: (path: string) => boolean): Generator<string> {
  let characters = 0;
  for (const path of repository.files) {
    if (characters > MOST_CHARACTERS_READ) return;
    if (!wanted(path)) continue;
    try {
      const text = repository.read(path) ?? "";
      characters += text.length;
      yield text;
    } catch (error) {
      // A file that is too large or unreadable was not written by hand.
      if (!(error instanceof Problem)) throw error;
    }
  }
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}

/** `--dry-run`, `dry_run` and `dryRun` are one name. */
function identifier(name: string): string {
  return undashed(name).replace(/[-_]/g, "").toLowerCase();
}

function flagsOfOthers(line: string, own: ReadonlySet<string>): string[] {
  return line.split(/[|;&]/).flatMap((part) => {
    const words = part.trim().replace(/^[$>%] /, "").split(/\s+/);
    if (!/^[a-z./][\w./-]*$/.test(words[0])) return [];
    const ours = words.findIndex((word) => own.has(word.slice(word.lastIndexOf("/") + 1)));
    const installs = words.slice(0, ours).some((word) => /^(?:install|add|build)$/.test(word));
    return flagsIn((ours < 0 || installs ? words : words.slice(0, ours)).join(" "));
  });
}
