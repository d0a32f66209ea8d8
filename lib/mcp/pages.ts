import { z } from "zod";
import { clip, printable } from "../report/text.ts";

/** About 4,000 tokens. */
const PAGE_CHARACTERS = 12_000;
const ANSWERS_KEPT = 8;

/** A tool's whole answer: what every page says, and the lists that are dealt out over the pages, in their order. */
export interface Whole {
  readonly summary: Readonly<Record<string, unknown>>;
  readonly lists: Readonly<Record<string, readonly unknown[]>>;
}

export const CURSOR = z.string().optional()
  .describe("The nextCursor of an earlier answer: gives its next page, and runs nothing.");

export const PAGE_FIELDS = {
  totals: z.record(z.string(), z.int()).describe("The length of each list, over all pages."),
  nextCursor: z.string().optional().describe("Set when the lists go on. Pass it as cursor."),
};

/** Keeps the last few answers, so that reading on costs no second run. */
export class Pages {
  readonly #kept = new Map<number, Whole>();
  #count = 0;

  first(whole: Whole): Record<string, unknown> {
    const id = ++this.#count;
    this.#kept.set(id, whole).delete(id - ANSWERS_KEPT);
    return pageOf(whole, id, 0);
  }

  next(cursor: string): Record<string, unknown> {
    const [id, offset] = cursor.match(/^(\d+)-(\d+)$/)?.slice(1).map(Number) ?? [];
    const whole = this.#kept.get(id);
    if (!whole) throw new Error("This cursor is unknown or too old; call the tool again without one");
    return pageOf(whole, id, offset);
  }
}

function pageOf({ summary, lists }: Whole, id: number, offset: number): Record<string, unknown> {
  const named = Object.entries(lists);
  const rest = named.flatMap(([name, items]) => items.map((item) => ({ name, item }))).slice(offset);
  let room = PAGE_CHARACTERS - JSON.stringify(summary).length;
  const end = rest.findIndex(({ item }, index) => (room -= JSON.stringify(item).length + 1) < 0 && index > 0);
  const shown = Map.groupBy(end < 0 ? rest : rest.slice(0, end), ({ name }) => name);
  return {
    ...summary,
    totals: Object.fromEntries(named.map(([name, items]) => [name, items.length])),
    ...end >= 0 && { nextCursor: `${id}-${offset + end}` },
    ...Object.fromEntries(named.map(([name]) => [name, (shown.get(name) ?? []).map(({ item }) => item)])),
  };
}

/** Untrusted text at a bounded length. */
export function brief(text: string, length = 400): string {
  return clip(printable(text), length);
}
