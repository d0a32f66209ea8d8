/** Where a page names things, and which names those are. */
import type { Block, Document } from "../../docs/document.ts";
import type { Language } from "../../ecosystems/language.ts";
import { languageOf } from "../../plan/languages/mod.ts";
import type { DocumentPlan } from "../../plan/plan.ts";
import { remembered } from "../../remembered.ts";
import { currentBlocks, currentPassages, isCurrent, typedLines } from "../reference.ts";
import { isCompound } from "./slips.ts";

export interface Excerpt extends Pick<Block, "doc" | "line" | "lines"> {
  readonly writtenIn?: Language;
}

const NAME = /[A-Za-z_]\w*/g;
const HYPHENATED = /(?<![\w./])[a-z]+(?:-[a-z]+)+(?![\w./-])/g;
const TEXT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|(?:^|\s)(?:\/\/|# ).*/g;
/** The ways in which the common languages give something a name. A key or a keyword argument only uses one. */
const DECLARATIONS = [
  /\b(?:def|class|function|func?|fn|const|let|mut|va[lr]|type|struct|enum|interface|as|for) \*?(\w+)/g,
  /(?:^\s*(?:[\w<>[\]]+ )*|\b(?:self|this|cls)\.)(\w+) :?= /g,
  /(\w+), ?[\w, ]* :?= /g,
  /^\s*(?:[\w<>[\]]+ )+(\w+)\(.*\{/g,
];
const LISTS_NAMES = /\b(?:import|require|use|using|def|fn|func|function)\b/;

/** Its snippets, commands, settings and inline code, and the headings that are a name. */
export const excerptsOf = remembered(({ document, steps }: DocumentPlan): Excerpt[] => {
  const blocks = currentBlocks(document);
  const snippets = blocks.filter(languageOf).map((block) => ({
    ...block,
    lines: typedLines(block),
    writtenIn: languageOf(block),
  }));
  const commands = steps.filter(({ block }) => isCurrent(block) && !languageOf(block))
    .flatMap(({ block: { doc }, lines }) =>
      lines.filter(({ command }) => !command.guess)
        .map(({ command: { line, text } }) => ({ doc, line, lines: text.split("\n") }))
    );
  const settings = blocks.filter(({ language }) => /^(?:json[c5]?|toml|ya?ml|ini|cfg|(?:dot)?env)$/.test(language));
  const cited = currentPassages(document).flatMap(({ doc, spans }) => spans.map((span) => ({ doc, ...span })));
  const titles = document.passages.filter(({ kind, text, skipped }) =>
    kind === "heading" && /^[a-z]\w+$/.test(text) && isCompound(text) && !skipped
  );
  const prose = [...cited, ...titles].map(({ doc, line, text }) => ({ doc, line, lines: [text] }));
  return [...snippets, ...commands, ...settings, ...prose];
});

/** A line without its comment, and without its strings, except those that are one name. */
export function withoutProse(line: string): string {
  return line.slice(0, 400).replace(TEXT, (text) => /^["'](?![A-Z][a-z])[\w-]+["']$/.test(text) ? text : " ");
}

function wordsIn(text: string): string[] {
  return [...text.match(NAME) ?? [], ...text.match(HYPHENATED) ?? []];
}

export function wordsInCode({ lines }: Excerpt): string[] {
  return [...new Set(lines.flatMap((text) => wordsIn(withoutProse(text))))];
}

/** How often each word stands in a page. */
export const wordsOfPage = remembered(({ blocks, passages }: Document): ReadonlyMap<string, number> => {
  const times = new Map<string, number>();
  for (const text of [...blocks.flatMap(({ lines }) => lines), ...passages.map(({ text }) => text)]) {
    for (const word of wordsIn(text)) times.set(word, (times.get(word) ?? 0) + 1);
  }
  return times;
});

export const declaredOn = remembered(({ blocks }: Document): ReadonlySet<string> =>
  new Set(
    blocks.filter(languageOf).flatMap(typedLines).map(withoutProse).flatMap((code) =>
      LISTS_NAMES.test(code)
        ? code.match(NAME) ?? []
        : DECLARATIONS.flatMap((pattern) => [...code.matchAll(pattern)].map(([, name]) => name))
    ),
  )
);

/** Those that must be variables: no member, key, keyword argument or string. */
export function variablesIn({ lines }: Excerpt): Set<string> {
  return new Set(
    lines.flatMap((text) => withoutProse(text).match(/(?<![\w.:"'-])[A-Za-z_]\w*(?![\w"'-]| ?:|=)/g) ?? []),
  );
}
