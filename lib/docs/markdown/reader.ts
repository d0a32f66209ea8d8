import type { Tokens } from "marked";
import { type DocumentBuilder, extentOf } from "../builder.ts";
import { HtmlReader } from "../html.ts";
import { type Inline, oneLine } from "../inline.ts";
import { readInfo } from "../markers/info.ts";
import { skipMarker } from "../markers/marker.ts";
import type { Reading } from "../markup.ts";
import {
  dedent,
  endOfIndented,
  indentOf,
  isBlank,
  outdentAll,
  placeOf,
  slice,
  type Source,
  trimBlankLines,
} from "../source.ts";
import type { Host } from "../sphinx.ts";
import { asShown, FENCE, type Fence, fenceAt } from "./fence.ts";
import { includeAt } from "./forms/include.ts";
import { InlineReader } from "./inline.ts";
import { containerAt, isRule } from "./containers.ts";
import { endOfHtml, frontMatterLength } from "./extents.ts";
import { leafAt, lineCount } from "./tokens.ts";

/** Syntax that a site generator adds to Markdown. */
export interface Form {
  /** Matches a line that starts it, even straight after a paragraph. */
  readonly start: RegExp;
  /** Gives the index after its last line, or nothing if this is not the form after all. */
  read(source: Source, index: number, reader: MarkdownReader): number | undefined;
}

export interface Dialect {
  readonly forms: readonly Form[];
  readonly hasIndentedCode: boolean;
}

export class MarkdownReader implements Host {
  readonly out: DocumentBuilder;
  readonly html: HtmlReader;
  readonly inline: InlineReader = new InlineReader();
  /** The files that MDX has imported, by the names it gave them. */
  readonly imports: Map<string, string> = new Map();
  #fencesAreTabs = false;

  constructor(readonly reading: Reading, private readonly dialect: Dialect) {
    this.out = reading.out;
    this.html = new HtmlReader(this.out);
  }

  readFile(source: Source): void {
    this.inline.learnLinks(source.lines);
    this.#read(slice(source, frontMatterLength(source)), "file");
  }

  /** Reads what a container holds. */
  readNested(source: Source, holder: "item" | "other" = "other"): void {
    this.out.nested(source, () => this.#read(source, holder));
  }

  paragraph(source: Source, kind: "paragraph" | "item" = "paragraph"): void {
    const inline = this.inline.read(source.lines.map((text) => text.trim()).join("\n"), source.line);
    if (!this.html.claims(source, inline)) this.out.prose(extentOf(source), kind, inline);
  }

  inlineOf(text: string, line: number): Inline {
    return this.inline.read(text, line);
  }

  readCodeTabs(source: Source): void {
    this.#fencesAreTabs = true;
    this.readNested(source);
    this.#fencesAreTabs = false;
  }

  fence({ info, body }: Omit<Fence, "end">): void {
    const facts = readInfo(info);
    const own = trimBlankLines(body);
    const include = own.lines.map((text) => includeAt(text, own)).find((found) =>
      found && !own.lines[0].startsWith("<")
    );
    // A block has one file's lines, so one that is pieced together from several cannot be run as it is shown.
    const pieced = include && own.lines.length > 1 ? `includes ${include.target}` : undefined;
    const markers = [skipMarker(pieced), ...facts.markers];
    const emit = (code: Source): void => this.out.code(asShown(code), { ...facts, form: "fenced", markers });
    const read = (): void =>
      include && !pieced ? this.reading.includes.each(include, (part) => emit(dedent(part))) : emit(body);
    if (this.#fencesAreTabs) this.out.tab(facts.title ?? facts.language, read);
    else read();
  }

  #read(source: Source, holder: "file" | "item" | "other"): void {
    const { lines } = source;
    for (let index = 0; index < lines.length;) {
      const kind = holder === "item" && index === 0 ? "item" : "paragraph";
      index = isBlank(lines[index]) ? index + 1 : this.#indented(source, index, holder === "file") ??
        this.#form(source, index) ?? this.#fenced(source, index) ??
        this.#container(source, index) ?? this.#leaf(source, index, kind);
    }
  }

  #indented(source: Source, index: number, atTop: boolean): number | undefined {
    const first = source.lines[index];
    const indent = indentOf(first);
    if (indent < 4) return undefined;
    const isFence = FENCE.test(first);
    const isCode = this.dialect.hasIndentedCode && !this.html.insideTabs;
    // In a list, a fence that is indented too far was still meant as one. Elsewhere it shows how to write Markdown.
    if (isFence && !(isCode && atTop)) return undefined;
    const columns = isCode ? 4 : indent;
    const end = endOfIndented(source.lines, index, columns);
    const body = trimBlankLines(outdentAll(slice(source, index, end), columns));
    if (isCode) this.out.code(body, { language: isFence ? "markdown" : "", form: "indented" });
    else this.readNested(body);
    return end;
  }

  #form(source: Source, index: number): number | undefined {
    for (const form of this.dialect.forms) {
      const end = form.start.test(source.lines[index]) ? form.read(source, index, this) : undefined;
      if (end !== undefined) return end;
    }
  }

  #fenced(source: Source, index: number): number | undefined {
    const fence = fenceAt(source, index);
    if (fence) this.fence(fence);
    return fence?.end;
  }

  #container(source: Source, index: number): number | undefined {
    if (isRule(source.lines[index])) return index + 1;
    const container = containerAt(source, index);
    if (container) this.readNested(container.content, container.kind);
    return container && index + container.content.lines.length;
  }

  #leaf(source: Source, index: number, kind: "paragraph" | "item"): number {
    const { lines } = source;
    const endsLeaf = (text: string): boolean =>
      isBlank(text) || FENCE.test(text) || this.dialect.forms.some((form) => form.start.test(text));
    const token = leafAt(lines, index, endsLeaf);
    let end = index + (token ? lineCount(token) : 1);
    const own = slice(source, index, end);
    if (token?.type === "heading") {
      const title = token.text.replace(/\{ ?[#:.][^{}]*\}$/, "").trimEnd();
      this.out.heading(extentOf(own), token.depth, this.inline.read(title, own.line));
    } else if (token?.type === "table") this.#table(token, own);
    else if (token?.type === "def") this.out.markers.comment(own, token.title ?? "");
    else if (
      token?.type === "html" ||
      own.lines.some((text) => /^[^`]*<(?:pre[\s>]|\/(?:details|t[dr]|tab|tabitem)>)/i.test(text))
    ) {
      end = endOfHtml(lines, index, end);
      this.html.read(slice(source, index, end));
    } else {
      this.paragraph(own, kind);
      this.#inlineComments(own);
    }
    return end;
  }

  #inlineComments(source: Source): void {
    source.lines.forEach((text, offset) => {
      const start = text.endsWith("-->") ? text.lastIndexOf("<!--") : -1;
      if (start >= 0) this.out.markers.comment(placeOf(source, offset), text.slice(start + 4, -3));
    });
  }

  #table(table: Tokens.Table, source: Source): void {
    const header = table.header.map((cell) => oneLine(this.inline.read(cell.text, source.line).text));
    table.rows.forEach((row, index) => {
      const place = placeOf(source, index + 2);
      const firstBlock = this.out.blockCount;
      const cells = row.map(({ text }) => {
        const [from, to] = [text.search(/(?<!`)<pre[\s>]/), text.lastIndexOf("</pre>")];
        if (from < 0 || to < from) return this.inline.read(text, place.line);
        this.html.read({ ...place, lines: [text.slice(from, to)] });
        return this.inline.read(text.slice(0, from) + text.slice(to), place.line);
      });
      this.out.row({ ...place, endLine: place.line }, cells, header, firstBlock);
    });
    this.out.markers.endTable();
  }
}
