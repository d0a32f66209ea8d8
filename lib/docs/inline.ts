import type { Span } from "./document.ts";

/** Prose with its markup taken off, as `Passage` describes it. */
export interface Inline {
  readonly text: string;
  readonly spans: readonly Span[];
}

export function plain(text: string): Inline {
  return { text, spans: [] };
}

export function codeSpan(code: string, line: number): Inline {
  const text = code.split("\n").map((part) => part.trim()).join(" ").trim();
  return text === "" ? plain(code) : { text: `\`${code}\``, spans: [{ text, line }] };
}

export function joinInlines(parts: readonly Inline[], separator = ""): Inline {
  return { text: parts.map((part) => part.text).join(separator), spans: parts.flatMap((part) => part.spans) };
}

export function foldSpaces(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
