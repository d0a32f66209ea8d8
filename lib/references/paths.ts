import { posix } from "node:path";
import { codeWordsOf } from "../docs/code_words.ts";
import { isStandIn } from "../plan/placeholders.ts";
import { currentPassages, isAboutCheckout, type ReferenceCheck, unknownIn } from "./reference.ts";

const PATH = /^(?:\.\/)?[\w.-]+(?:\/[\w.-]+)+\.[a-z]{1,4}$/;
const MAY_BE_NEW =
  /\b(?:creat|generat|cop(?:y|ie)|new\b|add|mak(?:e|ing)\b|sav|writ|output|buil[dt]|example|e\.g|such as|like\b|your)/i;

/** Prose names a file in one of the repository's folders, and neither the file nor any mention of it is there. */
export const pathReferences: ReferenceCheck = (page, { repository }) => {
  const { files, folders } = repository;
  const passages = currentPassages(page.document).filter(({ text }) => !MAY_BE_NEW.test(text.replace(/`[^`]*`/g, "")));
  return passages.flatMap(({ doc, spans, headings }) =>
    spans.filter(({ text }) => PATH.test(text) && !isStandIn(text) && !/xx|[A-Z_]{4}\//.test(text)).flatMap(
      ({ text, line }) => {
        const path = posix.normalize(text), name = posix.basename(path);
        // The reader's own project may have a src too, but hardly the same folder within it.
        const start = path.split("/").slice(0, isAboutCheckout({ headings }, page) ? 1 : 2);
        const isInRepository = ["", page.folder].some((base) => folders.has(posix.join(base, ...start)));
        if (!isInRepository || files.values().some((file) => `/${file}`.endsWith(`/${path}`))) return [];
        const namesakes = [...files].filter((file) => posix.basename(file) === name);
        // A build that makes the file names it, and so does the list of ignored files.
        const sought = namesakes.length > 0 ? path : name;
        const texts = codeWordsOf(repository)?.texts;
        if (!texts || texts.values().some((source) => source.includes(sought))) return [];
        const meant = namesakes.length === 1 ? namesakes[0] : undefined;
        return unknownIn({ doc, line, lines: [text] }, text, `the repository has no ${path}`, meant);
      },
    )
  );
};
