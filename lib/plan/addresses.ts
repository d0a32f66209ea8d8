/** The addresses on the reader's own machine at which a page says that its app answers. */
import type { Block, Passage } from "../docs/document.ts";

/** The page tells the reader to open the address, or only says that a server is there. */
export type Visit = "told" | "mentioned";

export interface Address {
  readonly url: string;
  readonly line: number;
  readonly visit: Visit;
}

const LOCAL_URL = /https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0):\d+(?:\/[\w./?=&%-]*)?/g;
const TELLS = /\b(?:open|visit|browse|navigate|go to|head|point your)\b(?:[^.]|\.\S){0,60}$/i;
const MENTIONS = /\b(?:load|test|try|click|view|see|access\w*|available|running|listening|served|serving)\b/i;
/** A value for the reader to enter somewhere, or a request that a browser would not make. */
const NOT_A_PAGE = /\b(?:curl|wget|POST|PUT|PATCH|DELETE|[Cc]allback|[Rr]edirect|[Pp]roxy)\b|=["']?$/;
const LONGEST_TEXT = 2000;

export function mayStartServer({ language }: Block): boolean {
  return /^(?:(?:ba|z)?sh|shell|console|text|)$/.test(language);
}

/** An item that starts with an address is one of a list of pages to try. */
export function addressesInProse({ kind, text, line }: Passage): Address[] {
  return kind === "heading" ? [] : addressesIn(text, line, kind === "item");
}

/** In the comments or output that end a block, such as `# Open http://localhost:8000`. */
export function addressesAfterCommands(block: Block): Address[] {
  if (!mayStartServer(block)) return [];
  const { lines, line } = block;
  const prompt = lines.findLastIndex((text) => /^\S* ?\$ /.test(text));
  const last = prompt >= 0 ? prompt : lines.findLastIndex((text) => /^\s*[^#\s]/.test(text));
  return last < 0
    ? []
    : lines.slice(last + 1).flatMap((text, index) =>
      addressesIn(text, line + last + 1 + index, false).map((address) =>
        /^\s*#/.test(text) ? address : { ...address, visit: "mentioned" as const }
      )
    );
}

function addressesIn(whole: string, firstLine: number, isItem: boolean): Address[] {
  if (!whole.includes("://")) return [];
  const text = whole.slice(0, LONGEST_TEXT);
  return [...text.matchAll(LOCAL_URL)].flatMap(({ 0: url, index }, at): Address | [] => {
    const before = text.slice(0, index);
    const sentence = before.split(/[.!?]\s+(?=[A-Z])/).at(-1)!;
    const isTold = TELLS.test(before);
    const isMentioned = MENTIONS.test(sentence) || at > 0 && TELLS.test(sentence.split("://")[0]) ||
      isItem && /^\W*$/.test(before);
    if (NOT_A_PAGE.test(sentence) || !isTold && !isMentioned) return [];
    const line = firstLine + before.split("\n").length - 1;
    return { url: url.replace(/\.$/, ""), line, visit: isTold && at === 0 ? "told" : "mentioned" };
  });
}
