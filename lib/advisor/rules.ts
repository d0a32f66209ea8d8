import type { DocumentPlan, PlannedLine, RepositoryPlan } from "../plan/plan.ts";
import { planRepository } from "../plan/repository.ts";
import type { StepRule } from "../repo/config/config.ts";
import { isGuess } from "./guesses.ts";
import { ACTIONS, type Disagreement } from "./opinions.ts";

/** No word of it is the model's. */
export function ruleFor({ guess, action }: Disagreement): Omit<StepRule, "line" | "answers" | "substitutions"> {
  return {
    match: guess.text.replace(/(?:\\\n|\s)+/g, " ").trim(),
    doc: guess.planned.document.path,
    ...ACTIONS[action],
  };
}

/**
 * A rule matches by substring, so it can reach lines that nobody asked about, even one that is marked to be skipped.
 * Planning with it shows whether it changes its own line, and otherwise only lines for which the same was chosen.
 */
export function isExact(one: Disagreement, all: readonly Disagreement[], plan: RepositoryPlan): boolean {
  const { planned, text } = one.guess;
  const agreed = new Set(
    all.filter(({ guess, action }) => guess.planned === planned && action === one.action).map(({ guess }) =>
      guess.text
    ),
  );
  const before = linesWith([], planned, plan);
  const changed = [...linesWith([{ ...ruleFor(one), line: 0 }], planned, plan)].flatMap(([key, after]) => {
    const line = before.get(key);
    return line && isOverruled(line, after) ? [line] : [];
  });
  return changed.some((line) => line.command.text === text) &&
    changed.every((line) => isGuess(line) && agreed.has(line.command.text));
}

function isOverruled(before: PlannedLine, after: PlannedLine): boolean {
  const isFreed = before.skip && !after.skip && after.forced;
  return Boolean(isFreed) || before.background !== after.background || before.nonzeroOk !== after.nonzeroOk;
}

function linesWith(
  rules: readonly StepRule[],
  { document }: DocumentPlan,
  { repository, documents: [readme] }: RepositoryPlan,
): Map<string, PlannedLine> {
  const { config } = repository;
  const examples = { ...config.examples, steps: [...config.examples.steps, ...rules] };
  const choices = [...new Set([readme.document, document])].map((document) => ({ document, selected: true }));
  const { installs, steps } = planRepository({ ...repository, config: { ...config, examples } }, choices).documents
    .at(-1)!;
  const keyed = (doc: string, lines: readonly PlannedLine[]) =>
    lines.map((line) => [`${doc}:${line.command.line} ${line.command.text}`, line] as const);
  return new Map([
    ...installs.flatMap(({ doc, lines }) => keyed(doc, lines)),
    ...steps.flatMap(({ block, lines }) => keyed(block.doc, lines)),
  ]);
}
