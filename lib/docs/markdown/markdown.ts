import type { Reading } from "../markup.ts";
import type { Source } from "../source.ts";
import { colonContainer } from "./forms/colons.ts";
import { include } from "./forms/include.ts";
import { component, importStatement, jsxComment, mdxCodeBlock, moduleCode } from "./forms/jsx.ts";
import { mkdocsIndented, mkdocsSlashes } from "./forms/mkdocs.ts";
import { mystComment, mystDirective } from "./forms/myst.ts";
import { templateTag } from "./forms/template_tag.ts";
import { MarkdownReader } from "./reader.ts";

/** No generator's syntax means anything else in another's pages, so every page is read with all of them. */
const FORMS = [
  mkdocsIndented,
  mkdocsSlashes,
  colonContainer,
  mystDirective,
  mystComment,
  include,
  templateTag,
  importStatement,
  jsxComment,
  mdxCodeBlock,
  component,
];

export function readMarkdown(source: Source, reading: Reading): void {
  new MarkdownReader(reading, { forms: FORMS, hasIndentedCode: true }).readFile(source);
}

export function readMdx(source: Source, reading: Reading): void {
  new MarkdownReader(reading, { forms: [...FORMS, moduleCode], hasIndentedCode: false }).readFile(source);
}
