import type { Block, Passage } from "../../docs/document.ts";

type Place = Pick<Passage, "doc" | "headings" | "skipped"> & Partial<Pick<Block, "tabs">>;

export function blockOf({ doc, headings, skipped, tabs = [] }: Place, line: number, text: string): Block {
  const directives = skipped ? { skip: "a marker" } : {};
  return {
    doc,
    line,
    endLine: line,
    lines: [text],
    language: "sh",
    form: "prose",
    headings,
    before: "",
    after: "",
    tabs,
    directives,
  };
}
