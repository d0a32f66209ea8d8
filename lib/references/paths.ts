import { posix } from "node:path";
import { codeWordsOf } from "../docs/code_words.ts";
import { textOf } from "../docs/navigation.ts";
import { isStandIn } from "../plan/placeholders.ts";
import { remembered } from "../remembered.ts";
import type { Repository } from "../repo/repository.ts";
import { currentPassages, hasFileEndingIn, isAboutCheckout, type ReferenceCheck, unknownIn } from "./reference.ts";
import ignore from "ignore";

const PATH = /^(?:\.\/)?[\w.-]+(?:\/[\w.-]+)+\.[a-z]{1,4}$/;
const MAY_BE_NEW =
  /\b(?:creat|generat|cop(?:y|ie)|new\b|add|mak(?:e|ing)\b|sav|writ|output|buil[dt]|example|e\.g|such as|like\b|your)/i;

const ignoredIn = remembered(({ read }: Repository) =>
  ignore({ allowRelativePaths: true }).add(textOf(".gitignore", read))
);

/** Prose names a file in one of the repository's folders, and neither the file nor any mention of it is there. */
export const pathReferences: ReferenceCheck = (page, { repository }) => {
  const { files, folders } = repository;
  const passages = currentPassages(page.document).filter(({ text }) => !MAY_BE_NEW.test(text.replace(/`[^`]*`/g, "")));
  return passages.flatMap(({ doc, spans, headings }) =>
    spans.filter(({ text }) => PATH.test(text) && !isStandIn(text) && !/xx|[A-Z_]{4}\//.test(text)).flatMap(
      ({ text, line }) => {
        const path = posix.normalize(text), name = posix.basename(path);
        const isInCheckout = isAboutCheckout({ headings }, page);
        // The reader's own project may have a src too, but hardly the same folder within it, and a file of the same name.
        const start = path.split("/").slice(0, isInCheckout ? 1 : 2);
        const isInRepository = ["", page.folder].some((base) => folders.has(posix.join(base, ...start)));
        if (!isInRepository || hasFileEndingIn(path, repository) || ignoredIn(repository).ignores(path)) return [];
        const namesakes = [...files].filter((file) => posix.basename(file) === name);
        if (!isInCheckout && (namesakes.length !== 1 || path.startsWith("."))) return [];
        // A build that makes the file names it.
        const sought = namesakes.length > 0 ? path : name;
        const texts = codeWordsOf(repository)?.texts;
        if (!texts || texts.values().some((source) => source.includes(sought))) return [];
        const meant = namesakes.length === 1 ? namesakes[0] : undefined;
        return unknownIn({ doc, line, lines: [text] }, text, `the repository has no ${path}`, meant);
      },
    )
  );
};
