import type { RepositoryPlan } from "../plan/plan.ts";
import { wholeWord } from "../shell/flag_words.ts";

/** Whether any document has this word, in its prose or in a block. */
export function isMentioned(word: string, plan: RepositoryPlan): boolean {
  return plan.documents.some(({ document }) =>
    document.passages.some((passage) => passage.text.includes(word)) ||
    document.blocks.some((block) => block.title === word || block.lines.some((line) => line.includes(word)))
  );
}

/** How many lines and passages of all the documents have this as a whole word. */
export function mentionsOf(word: string, { documents }: RepositoryPlan): number {
  const pattern = wholeWord(word);
  return documents.flatMap(({ document: { passages, blocks } }) => [
    ...passages.map(({ text }) => text),
    ...blocks.flatMap(({ lines }) => lines),
  ]).filter((text) => pattern.test(text)).length;
}
