import { decodeHTML } from "entities/decode";
import type { DocumentBuilder } from "./builder.ts";
import { preformatted, textOf } from "./html_text.ts";
import { codeSpan, foldSpaces, type Inline, joinInlines, plain } from "./inline.ts";
import { attributesOf } from "./markers/info.ts";
import { countNewlines, type Place, type Source } from "./source.ts";

const TAG = /<!--|<(\/?)([a-z][\w.-]*)(?=[\s/>])((?:"[^"<]*"|'[^'<]*'|[^<>"']){0,2000})>/gi;
const BREAKS_PROSE = /^(?:p|div|li|ul|ol|dl|dt|dd|blockquote|section|table|tr|t[dh]|h[1-6]|details|summary|pre)$/;
const TAB_SET = /^(?:tabs|codegroup|code-group|codetabs)$/;
const TAB = /^(?:tabitem|tab|tabs\.tab|tabpane|codegroupitem|code-group-item)$/;

interface Row {
  readonly place: Place;
  readonly firstBlock: number;
  readonly cells: Inline[][];
  isHeader: boolean;
}

/**
 * Reads the HTML and JSX of one document. Markdown hands them over in unbalanced pieces (a `<details>` here, its end
 * forty lines on), which a tree parser would close at once, so this follows the tags as a stream.
 */
export class HtmlReader {
  #parts: Inline[] = [];
  #start?: Place;
  #endLine = 0;
  #holder = "";
  #row?: Row;
  #header: readonly string[] = [];
  #openTabTags = 0;

  constructor(private readonly out: DocumentBuilder) {}

  /** Tabs are JSX, whose content may be indented at will. */
  get insideTabs(): boolean {
    return this.#openTabTags > 0;
  }

  read({ doc, line, lines }: Source): void {
    const html = lines.join("\n");
    const tags = new RegExp(TAG);
    const unclosed = new Set<string>();
    let at = 0;
    const advance = (to: number): Place => {
      const place = { doc, line };
      line += countNewlines(html.slice(at, to));
      tags.lastIndex = at = to;
      return place;
    };
    /** What lies before the closing mark, which is passed over too. */
    const upTo = (closer: string): string | undefined => {
      const pattern = new RegExp(closer, "gi");
      pattern.lastIndex = at;
      const found = unclosed.has(closer) ? null : pattern.exec(html);
      if (!found) return void unclosed.add(closer);
      const inner = html.slice(at, found.index);
      advance(pattern.lastIndex);
      return inner;
    };
    for (let tag = tags.exec(html); tag; tag = tags.exec(html)) {
      const [all, closing, written = "", attributes] = tag;
      const name = written.toLowerCase();
      this.#text(html.slice(at, tag.index), advance(tag.index));
      const opened = advance(tag.index + all.length);
      const inside = { doc, line };
      if (all === "<!--") this.out.markers.comment(opened, upTo("--!?>|$")!.replace(/^-+|-$/g, ""));
      else if (closing) this.#close(name, opened);
      else if (attributes.endsWith("/") || name === "br") this.#text(" ", opened);
      else if (name === "script" || name === "style") upTo(`</${name}>`);
      else if (name === "pre") this.#pre(attributes, upTo("</pre>|$")!, inside);
      else if (/^(?:code|tt|samp)$/.test(name)) this.#code(attributes, upTo(`</${name}>`) ?? "", inside);
      else this.#open(name, attributes, opened);
    }
    this.#text(html.slice(at), { doc, line });
    this.#flush();
  }

  /** Takes a Markdown paragraph that lies in an open table cell or summary. */
  claims(place: Place, inline: Inline): boolean {
    if (!this.#row?.cells.length && this.#holder !== "summary") return false;
    this.#add(inline, place);
    this.#flush();
    return true;
  }

  #text(html: string, place: Place): void {
    const text = decodeHTML(html);
    if (this.#start || text.trim() === "") return void (this.#start && this.#add(plain(text), place));
    const skipped = countNewlines(html.slice(0, html.length - html.trimStart().length));
    this.#add(plain(text.trimStart()), { doc: place.doc, line: place.line + skipped });
  }

  #add(inline: Inline, place: Place): void {
    this.#start ??= place;
    if (inline.text.trim()) this.#endLine = place.line + countNewlines(inline.text.trimEnd());
    this.#parts.push(inline);
  }

  #flush(): void {
    const [start, { text, spans }] = [this.#start, joinInlines(this.#parts)];
    [this.#start, this.#parts] = [undefined, []];
    if (!start) return;
    const inline = { text: text.trimEnd(), spans };
    const extent = { ...start, endLine: Math.max(start.line, this.#endLine) };
    if (this.#row?.cells.length) return void this.#row.cells.at(-1)!.push(inline);
    if (/^h\d$/.test(this.#holder)) return this.out.heading(extent, Number(this.#holder[1]), inline);
    this.out.prose(extent, this.#holder === "li" ? "item" : "paragraph", inline);
    if (this.#holder === "summary") this.out.nameDetails(text);
  }

  #open(name: string, attributes: string, place: Place): void {
    if (!BREAKS_PROSE.test(name) && !TAB_SET.test(name) && !TAB.test(name)) return;
    this.#flush();
    if (this.#holder !== "summary") this.#holder = name;
    if (TAB_SET.test(name) || TAB.test(name)) this.#openTabTags++;
    if (name === "details") this.out.openDetails();
    else if (name === "table") this.#header = [];
    else if (name === "tr") {
      this.#endRow(place);
      this.#row = { place, firstBlock: this.out.blockCount, cells: [], isHeader: true };
    } else if (this.#row && /^t[dh]$/.test(name)) {
      this.#row.cells.push([]);
      this.#row.isHeader &&= name === "th";
    } else if (TAB_SET.test(name)) this.out.endTabSet();
    else if (TAB.test(name)) {
      const named = attributesOf(attributes);
      this.out.openTab(named.get("label") ?? named.get("title") ?? named.get("name") ?? named.get("value") ?? "");
    }
  }

  #close(name: string, place: Place): void {
    if (!BREAKS_PROSE.test(name) && !TAB_SET.test(name) && !TAB.test(name)) return;
    this.#flush();
    if (this.#holder !== "summary" || name === "summary" || name === "details") this.#holder = "";
    if (this.insideTabs && (TAB_SET.test(name) || TAB.test(name))) this.#openTabTags--;
    if (name === "details") this.out.closeDetails();
    else if (name === "tr" || name === "table") this.#endRow(place);
    else if (TAB_SET.test(name)) this.out.endTabSet();
    else if (TAB.test(name)) this.out.closeTab();
    if (name === "table") this.out.markers.endTable();
  }

  #endRow(end: Place): void {
    const row = this.#row;
    this.#row = undefined;
    if (!row) return;
    const cells = row.cells.map((parts) => joinInlines(parts, " "));
    if (row.isHeader) this.#header = cells.map((cell) => foldSpaces(cell.text));
    else {this.out.row(
        { ...row.place, endLine: Math.max(end.line, row.place.line) },
        cells,
        this.#header,
        row.firstBlock,
      );}
  }

  #code(attributes: string, inner: string, place: Place): void {
    const standsAlone = !this.#start && !this.#row && inner.trim().includes("\n");
    if (standsAlone) this.#pre(attributes, inner, place);
    else if (inner) this.#add(codeSpan(textOf(inner), place.line), place);
  }

  #pre(attributes: string, inner: string, place: Place): void {
    this.#flush();
    const named = `${attributes} ${/^\s*<code\b([^<>]*)>/i.exec(inner)?.[1] ?? ""}`;
    const language = /\b(?:lang(?:uage)?(?:-|=["']?)|highlight-(?:source-)?)([\w+#-]+)/i.exec(named)?.[1] ?? "";
    for (const source of preformatted(inner, place)) {
      this.out.code(source, { language: language.toLowerCase(), form: "html" });
    }
  }
}
