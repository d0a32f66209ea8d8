import { decodeHTMLStrict } from "entities/decode";
import { getDefaults, Lexer, type MarkedToken } from "marked";
import { codeSpan, foldSpaces, type Inline, joinInlines, plain } from "../inline.ts";
import { countNewlines } from "../source.ts";

/** marked's inline rules look ahead from every mark, so it is given a bounded number of them at a time. */
const PIECE = /(?:[^`*_[<~]{0,2000}[^]){1,200}[^`\n]{0,200}/g;
/** Anything longer is data, not prose. */
const LONGEST_PROSE = 100_000;
const KNOWN_TAG =
  /^<\/?(?:a|b|i|u|s|p|em|strong|span|div|kbd|var|mark|font|su[bp]|img|small|del|ins|abbr|li|[uo]l)[\s/>]/i;

/** Reads the inline Markdown of one document. */
export class InlineReader {
  /** The labels of link definitions, in lower case. */
  readonly #labels = new Set<string>();
  readonly #lexer = new Lexer(getDefaults());

  learnLinks(lines: readonly string[]): void {
    for (const text of lines) {
      const label = /^ {0,3}\[([^[\]]+)\]:/.exec(text)?.[1];
      if (label) this.#labels.add(foldSpaces(label).toLowerCase());
    }
  }

  read(markdown: string, line: number): Inline {
    if (markdown.length > LONGEST_PROSE || !/[`*_[<~\\&]/.test(markdown)) return plain(markdown);
    // A MyST role, such as {command}`tally`, reads as the code that it holds.
    const text = markdown.replace(/(?<![`\w$])\{[a-z][\w:-]{1,30}\}(?=`\S)/g, "");
    const parts: Inline[] = [];
    for (const piece of text.length < 400 ? [text] : text.match(PIECE)!) {
      this.#collect(this.#tokens(piece), line, parts);
      line += countNewlines(piece);
    }
    return joinInlines(parts);
  }

  #tokens(text: string): MarkedToken[] {
    const used = [...text.matchAll(/\[([^[\]]+)\]/g)].map(([, label]) => foldSpaces(label).toLowerCase());
    const links = used.filter((label) => this.#labels.has(label)).map((label) => [label, { href: "#" }]);
    this.#lexer.tokens.links = Object.assign(Object.create(null), Object.fromEntries(links));
    Object.assign(this.#lexer.state, { inLink: false, inRawBlock: false });
    return this.#lexer.inlineTokens(text) as MarkedToken[];
  }

  #collect(tokens: readonly MarkedToken[], line: number, parts: Inline[]): void {
    let code: { from: number; line: number } | undefined;
    for (const token of tokens) {
      const breaks = countNewlines(token.raw);
      const from = parts.length;
      if (token.type === "html" && /^<(?:code|tt|samp)[\s>]/i.test(token.raw)) code = { from, line };
      else if (token.type === "html" && code && /^<\/(?:code|tt|samp)>/i.test(token.raw)) {
        parts.push(codeSpan(joinInlines(parts.splice(code.from)).text, code.line));
        code = undefined;
      } else if (token.type === "codespan") {
        parts.push(codeSpan(breaks ? token.raw.replace(/^`+|(?<!`)`+$/g, "") : token.text, line));
      } else if (token.type === "html") parts.push(plain(tagText(token.raw) + "\n".repeat(breaks)));
      else if (token.type === "image" || token.type === "br") parts.push(plain("\n".repeat(breaks)));
      else if (token.type === "escape") parts.push(plain(token.text));
      else if (token.type !== "text" && "tokens" in token && token.tokens) {
        this.#collect(token.tokens as MarkedToken[], line, parts);
        const kept = parts.slice(from).reduce((sum, part) => sum + countNewlines(part.text), 0);
        if (kept < breaks) parts.push(plain("\n".repeat(breaks - kept)));
      } else parts.push(plain(decodeHTMLStrict(token.raw)));
      line += breaks;
    }
  }
}

/** A tag that HTML does not know, such as `<file>`, is a placeholder and stays. */
function tagText(tag: string): string {
  if (/^<br[\s/>]/i.test(tag)) return " ";
  return KNOWN_TAG.test(tag) || /^<[!/]|[=/]/.test(tag) ? "" : tag.replaceAll("\n", " ");
}
