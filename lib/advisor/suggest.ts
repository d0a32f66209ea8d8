import { isDeepStrictEqual } from "node:util";
import type { RepositoryPlan } from "../plan/plan.ts";
import { Problem } from "../problem.ts";
import type { Config } from "../repo/config/config.ts";
import { parseConfig } from "../repo/config/parse.ts";
import { appendToList, type Entry } from "../repo/config/yaml.ts";
import { clip, count, oneLine } from "../report/text.ts";
import type { Advisor } from "./advisor.ts";
import { guessesIn } from "./guesses.ts";
import { type Disagreement, findDisagreements } from "./opinions.ts";
import { isExact, ruleFor } from "./rules.ts";

/** Bounds what one run can cost. */
const MOST_LINES = 200;

/** Step rules for the skips that a model disagrees with. `tell` gets what the user should know on the way. */
export async function suggestRules(
  plan: RepositoryPlan,
  advisor: Advisor,
  tell: (note: string) => Promise<void>,
): Promise<Entry[]> {
  const guesses = guessesIn(plan);
  if (guesses.length === 0) {
    await tell("no line was skipped on a guess, so no model was asked");
    return [];
  }
  const sent = guesses.slice(0, MOST_LINES);
  await tell(`asking ${advisor.label} about ${count(sent.length, "skipped line")}`);
  if (sent.length < guesses.length) {
    await tell(`${guesses.length - sent.length} more were not sent; name a folder or a document to ask about them`);
  }
  const disagreements = await findDisagreements(sent, advisor);
  const entries = [];
  for (const one of disagreements) {
    if (isExact(one, disagreements, plan)) entries.push(entryFor(one));
    else {await tell(
        `${one.guess.place}: the model chose ${one.action}, but no rule selects only this line; use a marker`,
      );}
  }
  return entries;
}

function entryFor(disagreement: Disagreement): Entry {
  const { guess: { place, skip }, why } = disagreement;
  const comments = [`${place} was skipped as ${skip.reason}: ${clip(skip.detail, 120)}`, `The model says: ${why}`];
  return { comments: comments.map(oneLine), fields: ruleFor(disagreement) };
}

/** The text of a config with the rules added. Throws a Problem unless kibble reads from it all that it did before. */
export function withRules(text: string, entries: readonly Entry[], doc: string): string {
  const start = text.trim() === "" ? "version: 1\n" : text;
  if (entries.length === 0) return start;
  const before = parseConfig(start, doc);
  const merged = appendToList(start, ["examples", "steps"], entries);
  const expected = [...before.examples.steps, ...entries.map(({ fields }) => fields)];
  const after = merged === undefined ? undefined : parseConfig(merged, doc);
  if (after && isDeepStrictEqual(meaning(after, after.examples.steps), meaning(before, expected))) return merged!;
  throw new Problem("bad-config", `Cannot add to ${doc} safely; write out its aliases, and remove any --- at its end`, {
    doc,
  });
}

function meaning(config: Config, rules: readonly object[]): unknown {
  const steps = rules.map((rule) => ({ ...rule, line: undefined }));
  return JSON.parse(JSON.stringify({ ...config, examples: { ...config.examples, steps } }));
}
