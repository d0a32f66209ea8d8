import { posix } from "node:path";
import type { DocumentBuilder } from "./builder.ts";
import type { Includes } from "./includes.ts";
import type { Source } from "./source.ts";

/** What a reader works with while it reads one document. */
export interface Reading {
  readonly out: DocumentBuilder;
  readonly includes: Includes;
  /** What a document sets as it goes: the language of blocks that name none, and its snippets' hidden set-up. */
  readonly defaults: { language: string; setUp?: readonly string[] };
}

export type Reader = (source: Source, reading: Reading) => void;

interface Markup {
  readonly extensions: readonly string[];
  load(): Promise<Reader>;
}

export const MARKDOWN: Markup = {
  extensions: [".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdwn", ".mdtext", ".myst"],
  load: async () => (await import("./markdown/markdown.ts")).readMarkdown,
};

const rst: Markup = { extensions: [".rst", ".rest"], load: async () => (await import("./rst/rst.ts")).readRst };

const MARKUPS: readonly Markup[] = [
  MARKDOWN,
  { extensions: [".mdx"], load: async () => (await import("./markdown/markdown.ts")).readMdx },
  rst,
  { extensions: [".adoc", ".asciidoc"], load: async () => (await import("./asciidoc/asciidoc.ts")).readAsciidoc },
];

export const EXTENSIONS: readonly string[] = MARKUPS.flatMap((markup) => markup.extensions);

export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

/** A name that tells nothing, such as README or README.txt, is Markdown unless the text is plainly reStructuredText. */
export function markupOf({ doc, lines }: Source): Markup {
  const named = MARKUPS.find(({ extensions }) => extensions.includes(extensionOf(doc)));
  if (named) return named;
  const hasFence = lines.some((text) => text.startsWith("```"));
  const isRst = (text: string, index: number): boolean =>
    /^\.\. (?:[\w-]+::|_[^:]+:)/.test(text) || (/^\S.*::$|^::$/.test(text) && lines[index + 1] === "");
  return !hasFence && lines.some(isRst) ? rst : MARKDOWN;
}
