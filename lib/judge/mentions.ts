import type { RepositoryPlan } from "../plan/plan.ts";

/** Whether any document has this word, in its prose or in a block. */
export function isMentioned(word: string, plan: RepositoryPlan): boolean {
  return plan.documents.some(({ document }) =>
    document.passages.some((passage) => passage.text.includes(word)) ||
    document.blocks.some((block) => block.title === word || block.lines.some((line) => line.includes(word)))
  );
}
