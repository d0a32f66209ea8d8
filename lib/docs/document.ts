/** What every markup reader gives. Lines count from 1, and text holds no BOM and no carriage return. */
export interface Document {
  /** Relative to the repository, with `/`. */
  readonly path: string;
  /** In reading order. */
  readonly blocks: readonly Block[];
  /** In reading order. */
  readonly passages: readonly Passage[];
  /** Things a maintainer should know, each starting with `path:line`: an unknown marker, an include that is missing. */
  readonly warnings: readonly string[];
}

/** A piece of code or output set apart from the prose. */
export interface Block {
  /** The file that holds these lines: the document's own path, unless they were included. */
  readonly doc: string;
  /** The line of `lines[0]`, so not the fence. `lines[i]` is on `line + i`. */
  readonly line: number;
  readonly endLine: number;
  /** As a reader would copy them: without the indentation or `>` of what holds the block, and otherwise untouched. */
  readonly lines: readonly string[];
  /** In lower case, as the author named it; "" if unnamed. A bare `>>>` block of reStructuredText is `pycon`. */
  readonly language: string;
  readonly form: "fenced" | "indented" | "html" | "prose";
  /** A fence title or caption. It may or may not be a file name. */
  readonly title?: string;
  /** The headings above it, outermost first, then the summary of any `<details>` around it. */
  readonly headings: readonly string[];
  /** The prose since the last block or heading, a paragraph to a line. In a table cell, the rest of its row. */
  readonly before: string;
  /** The prose up to the next block or heading. */
  readonly after: string;
  /** The tabs it is in, outermost first. The tabs of one set are alternatives. */
  readonly tabs: readonly Tab[];
  readonly directives: Directives;
}

export interface Tab {
  /** Unique within the document. */
  readonly set: number;
  /** From 0. */
  readonly index: number;
  readonly label: string;
}

/** What markers say about a block, ours and other tools' alike. */
export interface Directives {
  /** The marker, as written. */
  readonly skip?: string;
  readonly run?: boolean;
  readonly nonzeroOk?: boolean;
  readonly background?: boolean;
  readonly exactOutput?: boolean;
  /** Under `--isolate`, keep the previous block's session. */
  readonly continue?: boolean;
  /** The block is this file's contents. */
  readonly file?: string;
  /** With `file`: the block is added to that file, or is a diff of it. */
  readonly edit?: "append" | "patch";
  /** The block is the output of the one before. */
  readonly output?: boolean;
  /** Code that the page hides, and that its snippet takes for granted: Sphinx's `testsetup`. */
  readonly setUp?: readonly string[];
  readonly timeoutSeconds?: number;
}

/** A heading, paragraph, list item or table row. */
export interface Passage {
  readonly doc: string;
  readonly kind: "heading" | "paragraph" | "item" | "row";
  readonly line: number;
  readonly endLine: number;
  /**
   * Plain text in every markup: inline code in single backticks, links as their text, cells joined by ` | `.
   * It keeps the source's line breaks.
   */
  readonly text: string;
  readonly spans: readonly Span[];
  readonly headings: readonly string[];
  /** For a row: its cells and its table's header, written as `text` is. */
  readonly cells?: readonly string[];
  readonly header?: readonly string[];
  /** A skip marker covers it. */
  readonly skipped?: boolean;
}

/** Inline code. */
export interface Span {
  readonly text: string;
  readonly line: number;
}
