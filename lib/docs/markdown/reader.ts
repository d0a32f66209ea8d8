import { type DocumentBuilder, extentOf } from "../builder.ts";
import { HtmlReader } from "../html.ts";
import type { Inline } from "../inline.ts";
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
import type { Host } from "../sphinx/directive.ts";
import { asShown, FENCE, type Fence, fenceAt, isUnclosed } from "./fence.ts";
import { includeAt } from "./forms/include.ts";
import { InlineReader } from "./inline.ts";
import { containerAt, isRule } from "./containers.ts";
import { frontMatterLength } from "./extents.ts";
import { readLeaf } from "./leaf.ts";

/** Syntax that a site generator adds to Markdown. */
export interface Form {
  /** Matches a line that starts it, even straight after a paragraph. */
  readonly start: RegExp;
  /** Gives the index after its last line, or nothing if this is not the form after all. */
  read(source: Source, index: number, reader: MarkdownReader): number | undefined;
}

interface Dialect {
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

  constructor(readonly reading: Reading, readonly dialect: Dialect) {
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
        this.#container(source, index) ?? readLeaf(source, index, kind, this);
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
    if (!fence) return undefined;
    if (isUnclosed(fence, source, index)) {
      this.out.warn(placeOf(source, index), "this fence is not closed, so the text after it is read as its code");
    }
    this.fence(fence);
    return fence.end;
  }

  #container(source: Source, index: number): number | undefined {
    if (isRule(source.lines[index])) return index + 1;
    const container = containerAt(source, index);
    if (container) this.readNested(container.content, container.kind);
    return container && index + container.content.lines.length;
  }
}
