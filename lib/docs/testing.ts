import type { Block, Document } from "./document.ts";
import { readDocument } from "./read.ts";

/** Reads the first of some files. Each is given as its lines. */
export function readFiles(files: Record<string, readonly string[]>): Promise<Document> {
  return readDocument(Object.keys(files)[0], (path) => files[path]?.join("\n"));
}

/** Each block as `line language: code`, with the file first if it was included, and any tab last. */
export function outline({ path, blocks }: Document): string[] {
  const tabs = (block: Block): string =>
    block.tabs.map(({ set, index, label }) => ` [${set}.${index} ${label}]`).join("");
  return blocks.map((block) =>
    `${block.doc === path ? "" : `${block.doc}:`}${block.line} ${block.language}: ${block.lines.join("\n")}${
      tabs(block)
    }`
  );
}
