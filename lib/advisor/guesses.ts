import type { DocumentPlan, PlannedLine, RepositoryPlan } from "../plan/plan.ts";
import type { Skip, SkipReason } from "../plan/reasons.ts";
import { printable } from "../report/text.ts";

/** The planner gives these on a line's looks alone. The other reasons are facts, the maintainer's word, or caution. */
const GUESSED: readonly SkipReason[] = [
  "placeholder",
  "synopsis",
  "interactive",
  "credentials",
  "long-running",
  "development",
  "shell-setup",
];

const LONGEST_LINE = 400;

/** A line that was skipped on a guess. It stands for its copies in the same document. */
export interface Guess {
  readonly planned: DocumentPlan;
  /** `DOC:LINE`. */
  readonly place: string;
  readonly heading: string;
  readonly text: string;
  readonly skip: Skip;
}

export function guessesIn({ documents }: RepositoryPlan): Guess[] {
  return documents.filter(({ selected }) => selected).flatMap((planned) => {
    const guesses = planned.steps.flatMap(({ heading, block, lines }) =>
      lines.filter(isGuess).map(({ command, skip }) => ({
        planned,
        place: `${block.doc}:${command.line}`,
        heading,
        text: command.text,
        skip: skip!,
      }))
    );
    return [...Map.groupBy(guesses, ({ text }) => text).values()].map(([first]) => first);
  });
}

/** A line that cannot be shown whole can be neither judged by a model nor reviewed by a person. */
export function isGuess({ skip, language, command: { text } }: PlannedLine): boolean {
  return skip !== undefined && GUESSED.includes(skip.reason) && !language && text.length <= LONGEST_LINE &&
    printable(text) === text;
}
