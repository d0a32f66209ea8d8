import type { Reading } from "../markup.ts";
import type { Source } from "../source.ts";
import { MarkdownReader } from "./reader.ts";

export function readMarkdown(source: Source, reading: Reading): void {
  new MarkdownReader(reading, { forms: [], hasIndentedCode: true }).readFile(source);
}
