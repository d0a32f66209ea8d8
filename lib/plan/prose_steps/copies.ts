import { posix } from "node:path";
import type { Block, Document, Passage } from "../../docs/document.ts";
import type { Project } from "../project.ts";
import { blockOf } from "./block.ts";

const COPIES = /\b(?:copy|rename)\b/i;
/** As in ".env.example to .env", where the first name says that the file is a sample. */
const SAMPLE_TO_FILE =
  /(?<![\w./-])([\w./-]{1,80}[._-](?:example|sample|template|dist)(?:\.\w+)?)`? (?:file )?(?:to|as) `?([\w./-]*\.[\w.-]*\w)/g;

/** A sample file of the repository that the reader is to copy, where no block shows how. */
export function copies(
  passages: readonly Passage[],
  { blocks, path }: Document,
  { repository: { files, folders } }: Project,
): Block[] {
  // A README in a folder starts there, where the names mean other files.
  if (/\/readme\b/i.test(path)) return [];
  return passages.filter(({ kind, text }) => kind !== "heading" && COPIES.test(text)).flatMap((passage) =>
    [...passage.text.slice(0, 2000).matchAll(SAMPLE_TO_FILE)]
      .filter(([, from, to]) =>
        files.has(from) && !files.has(to) && (!to.includes("/") || folders.has(posix.dirname(to))) &&
        !passage.spans.some(({ text }) => text.includes(` ${from}`)) &&
        !blocks.some(({ lines }) => lines.some((line) => line.includes(from)))
      )
      .map(([, from, to]) => blockOf(passage, passage.line, `cp ${from} ${to}`))
  );
}
