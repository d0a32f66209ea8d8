import { isOwnFolder, isReadme } from "../docs/conventions.ts";
import type { Block, Document, Passage } from "../docs/document.ts";
import { isAboutAnotherTime, saysNotCurrent } from "../drift/context.ts";
import type { Finding } from "../judge/result.ts";
import { isOutOfUse } from "../judge/snippets/intent.ts";
import type { DocumentPlan, RepositoryPlan } from "../plan/plan.ts";
import { leadIn } from "../plan/prose.ts";
import { isForContributors } from "../plan/rules/development.ts";
import { remembered } from "../remembered.ts";
import type { Repository } from "../repo/repository.ts";

/** Finds faults in a page without running anything. */
export type ReferenceCheck = (page: DocumentPlan, plan: RepositoryPlan) => Finding[] | Promise<Finding[]>;

/** A finding on the first line of a block, from `from` on, that holds a word. */
export function unknownIn(
  block: Pick<Block, "doc" | "line" | "lines">,
  word: string,
  detail: string,
  meant?: string,
  from = block.line,
): Finding {
  const index = block.lines.findIndex((text, at) =>
    block.line + at >= from && !/^\s*(?:\/\/|# )/.test(text) &&
    word !== "" &&
    text.split(/[^\w./-]+|\.(?=[A-Z])/).some((part) =>
      part.replace(/^-+/, "") === word || part.split(/[./-]/).includes(word)
    )
  );
  const at = Math.max(index, from - block.line);
  return {
    status: "DRIFT",
    doc: block.doc,
    line: block.line + at,
    reason: "unknown-reference",
    detail: meant ? `${detail}; perhaps ${meant}` : detail,
    cmd: block.lines[at],
    ...meant && { fix: { find: word, replace: meant, guess: true } },
  };
}

/** `at` counts from 0 within the block. */
export function badSettings(block: Block, at: number, detail: string): Finding {
  return {
    status: "DRIFT",
    doc: block.doc,
    line: block.line + at,
    reason: "bad-settings",
    detail,
    cmd: block.lines[at],
  };
}

/** The blocks that are for use with the project as it is today. */
export function currentBlocks({ blocks }: Document): Block[] {
  return blocks.filter(isCurrent);
}

export const isCurrent = remembered((block: Block): boolean =>
  !block.directives.skip && !isOutOfUse(block) && !isAboutAnotherTime(block.doc, block.headings)
);

/** The prose that speaks of the project as it is today. */
export function currentPassages({ passages }: Document): Passage[] {
  return passages.filter(({ spans, skipped, doc, headings, text }) =>
    spans.length > 0 && !skipped && !isAboutAnotherTime(doc, headings) && !saysNotCurrent(text)
  );
}

const CONTRIBUTORS_PAGE = /(?:^|\/)(?:contributing|hacking|develop(?:ment|ing))\.\w+$/i;

/** Elsewhere, a task or a path may be one of the reader's own project. */
export function isAboutCheckout(part: Pick<Block, "headings">, { document, folder }: DocumentPlan): boolean {
  return isForContributors(part) || CONTRIBUTORS_PAGE.test(document.path) ||
    folder !== "" && !isOwnFolder(folder) && isReadme(document.path);
}

/** In a session, what is printed is not code. */
export function typedLines({ lines }: Block): readonly string[] {
  if (!lines.some((text) => /^\s*(?:>>>|In \[\d+\]:)/.test(text))) return lines;
  let open = 0;
  return lines.map((text) => {
    const prompted = text.match(/^\s*(?:>>>|\.\.\.:?|In \[\d+\]:) (.*)/)?.[1];
    if (/^\s*(?:>>>|In)/.test(text)) open = 0;
    // Many pages indent the rest of a statement, with no prompt before it.
    const typed = prompted ?? (open > 0 && /^\s+\S|^[)\]}]/.test(text) ? text : "");
    open += typed.split(/[([{]/).length - typed.split(/[)\]}]/).length;
    return typed;
  });
}

/** The text announces an input that is to be refused. */
export function isShownAsWrong(block: Block): boolean {
  return /\b(?:invalid|malformed|illegal|not valid)\b/i.test(leadIn(block));
}

/** A page may name a file from any folder above it. */
export function hasFileEndingIn(path: string, { files }: Repository): boolean {
  return files.values().some((file) => `/${file}`.endsWith(`/${path}`));
}
