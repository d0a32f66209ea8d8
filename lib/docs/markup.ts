import { posix } from "node:path";
import type { DocumentBuilder } from "./builder.ts";
import type { Source } from "./source.ts";

/** What a reader works with while it reads one document. */
export interface Reading {
  readonly out: DocumentBuilder;
}

export type Reader = (source: Source, reading: Reading) => void;

interface Markup {
  readonly extensions: readonly string[];
  load(): Promise<Reader>;
}

const markdown: Markup = {
  extensions: [".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdwn", ".mdtext", ".myst"],
  load: async () => (await import("./markdown/markdown.ts")).readMarkdown,
};

const MARKUPS: readonly Markup[] = [markdown];

export const EXTENSIONS: readonly string[] = MARKUPS.flatMap((markup) => markup.extensions);

export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function markupOf(path: string, _source: Source): Markup {
  return MARKUPS.find(({ extensions }) => extensions.includes(extensionOf(path))) ?? markdown;
}
