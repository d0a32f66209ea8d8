import { Problem } from "../problem.ts";
import type { Block, Document, Passage, Tab } from "./document.ts";
import { foldSpaces, type Inline, joinInlines } from "./inline.ts";
import type { Marker } from "./markers/marker.ts";
import { MarkerTracker } from "./markers/tracker.ts";
import { isBlank, type Place, type Source } from "./source.ts";

const DEEPEST = 32;
/** A line counts once more for each list, quote or include that holds it. */
const MOST_LINES = 500_000;

interface Extent extends Place {
  readonly endLine: number;
}

export interface CodeFacts {
  readonly language: string;
  readonly form: Block["form"];
  readonly title?: string;
  readonly markers?: readonly Marker[];
}

type Draft = { -readonly [Key in keyof Block]: Block[Key] };

export function extentOf({ doc, line, lines }: Source): Extent {
  return { doc, line, endLine: line + Math.max(0, lines.length - 1) };
}

/** A reader tells it what it meets, in order. It adds what is the same in every markup: context and markers. */
export class DocumentBuilder {
  readonly #blocks: Draft[] = [];
  readonly #passages: Passage[] = [];
  readonly #warnings = new Set<string>();
  readonly markers: MarkerTracker = new MarkerTracker((place, message) => this.warn(place, message));
  #sections: { level: number; title: string }[] = [];
  #summaries: string[] = [];
  #tabs: { tab: Tab; leadIn: string[] }[] = [];
  #justClosed?: { tab: Tab; leadIn: string[] };
  #tabSets = 0;
  #prose: string[] = [];
  #awaitingProse?: Draft;
  #depth = 0;
  #lines = 0;

  constructor(private readonly path: string) {}

  warn({ doc, line }: Place, message: string): void {
    this.#warnings.add(`${doc}:${line}: ${message}`);
  }

  /** Reads a file, or what a list, quote or include holds. The bounds keep time linear and the stack small. */
  nested(source: Source, read: () => void): void {
    if (this.#depth >= DEEPEST) return this.warn(source, `what is nested more than ${DEEPEST} deep is not read`);
    this.#lines += source.lines.length;
    if (this.#lines > MOST_LINES) {
      const remedy = "split it, or drop it with examples.skipDocs in .kibble.yml";
      const cause = `${this.path} is past the limit of 500,000 lines, counting nested ones once for each level`;
      throw new Problem("too-large", `${cause}; ${remedy}`, { doc: this.path });
    }
    this.#depth++;
    read();
    this.#depth--;
  }

  heading(extent: Extent, level: number, inline: Inline): void {
    this.#endProse();
    this.markers.endSection();
    this.#sections = this.#sections.filter((section) => section.level < level);
    this.#passage(extent, "heading", inline);
    this.#sections.push({ level, title: foldSpaces(inline.text) });
  }

  prose(extent: Extent, kind: "paragraph" | "item", inline: Inline): void {
    if (inline.text.trim() === "") return;
    this.#passage(extent, kind, inline);
    this.#prose.push(foldSpaces(inline.text));
  }

  /** How many blocks there are so far; `row` takes it to learn which blocks lie in its cells. */
  get blockCount(): number {
    return this.#blocks.length;
  }

  row(extent: Extent, cells: readonly Inline[], header: readonly string[], firstBlock = this.blockCount): void {
    const trimmed = cells.map((cell) => ({ ...cell, text: cell.text.trim() }));
    const inline = joinInlines(trimmed, " | ");
    const rest = foldSpaces(trimmed.map((cell) => cell.text).filter(Boolean).join(" | "));
    if (rest === "") return;
    this.#passage(extent, "row", inline, { cells: trimmed.map((cell) => cell.text), header });
    if (firstBlock === this.blockCount) return void this.#prose.push(rest);
    this.#endProse();
    for (const block of this.#blocks.slice(firstBlock)) block.before = rest;
  }

  code(source: Source, { language, form, title, markers = [] }: CodeFacts): void {
    const directives = this.markers.take(source, markers);
    if (source.lines.every(isBlank)) return;
    const before = this.#endProse();
    this.#justClosed = undefined;
    this.#awaitingProse = {
      ...extentOf(source),
      lines: source.lines,
      language,
      form,
      ...title && { title },
      headings: this.#headings(),
      before,
      after: "",
      tabs: this.#tabs.slice(0, DEEPEST).map(({ tab }) => tab),
      directives,
    };
    this.#blocks.push(this.#awaitingProse);
  }

  openDetails(): void {
    this.#summaries.push("");
  }

  nameDetails(summary: string): void {
    if (this.#summaries.length > 0) this.#summaries[this.#summaries.length - 1] = foldSpaces(summary);
  }

  closeDetails(): void {
    this.#summaries.pop();
  }

  /** A part that is folded away under a summary, whose whole content `read` gives. */
  details(summary: string, read: () => void): void {
    this.openDetails();
    this.nameDetails(summary);
    read();
    this.closeDetails();
  }

  /** A tab that directly follows another is in its set, unless `endTabSet` came between. */
  openTab(label: string): void {
    const previous = this.#justClosed;
    const leadIn = previous?.leadIn ?? this.#prose.slice(-1);
    if (previous) {
      // One tab's prose says nothing about another's blocks; the sentence that introduces the set speaks of all.
      this.#endProse();
      this.#prose = [...leadIn];
    }
    const position = previous ? { ...previous.tab, index: previous.tab.index + 1 } : { set: this.#tabSets++, index: 0 };
    this.#tabs.push({ tab: { ...position, label: foldSpaces(label) }, leadIn });
    this.#justClosed = undefined;
  }

  closeTab(): void {
    this.#justClosed = this.#tabs.pop();
  }

  endTabSet(): void {
    this.#justClosed = undefined;
  }

  /** A tab whose whole content `read` gives. */
  tab(label: string, read: () => void): void {
    this.openTab(label);
    read();
    this.closeTab();
  }

  finish(): Document {
    this.#endProse();
    this.markers.endSection();
    const skip = this.markers.wholeFile;
    return {
      path: this.path,
      blocks: skip
        ? this.#blocks.map((block) => ({ ...block, directives: { ...block.directives, skip } }))
        : this.#blocks,
      passages: skip ? this.#passages.map((passage) => ({ ...passage, skipped: true })) : this.#passages,
      warnings: [...this.#warnings],
    };
  }

  #headings(): string[] {
    return [...this.#sections.map(({ title }) => title), ...this.#summaries.slice(0, DEEPEST).filter(Boolean)];
  }

  #passage({ doc, line, endLine }: Extent, kind: Passage["kind"], inline: Inline, more: Partial<Passage> = {}): void {
    this.#justClosed = undefined;
    const passage = { doc, kind, line, endLine, text: inline.text, spans: inline.spans, headings: this.#headings() };
    this.#passages.push({ ...passage, ...more, ...this.markers.skipsPassage() && { skipped: true } });
  }

  #endProse(): string {
    const prose = this.#prose.join("\n");
    if (this.#awaitingProse) this.#awaitingProse.after = prose;
    this.#awaitingProse = undefined;
    this.#prose = [];
    return prose;
  }
}
