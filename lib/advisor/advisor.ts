import pLimit from "p-limit";
import { ModelError } from "./http.ts";
import { claude } from "./providers/claude.ts";
import { ollama } from "./providers/ollama.ts";
import { openai } from "./providers/openai.ts";
import type { Answer, Environment, Provider, Question } from "./providers/provider.ts";
import { redact, secretsIn } from "./redact.ts";

/** In the order in which the environment chooses. */
const PROVIDERS: readonly Provider[] = [claude, openai, ollama];

/** A model that reasons first can spend a short answer's tokens before it says a word. */
const TOKENS_TO_REASON = 2000;

export interface Surroundings {
  readonly env: Environment;
  /** Values to hide, besides those of the variables that are named like secrets. */
  readonly secrets: readonly string[];
  readonly signal?: AbortSignal;
}

export interface Advisor {
  /** The provider and the model, for people. */
  readonly label: string;
  redact(text: string): string;
  /** All the answers, in order, or none: the first failure ends the rest, as a ModelError that names the model. */
  askAll<Asked extends Question, Result>(
    questions: readonly Asked[],
    read: (answer: Answer, question: Asked) => Result,
  ): Promise<Result[]>;
}

/** Throws a ModelError if the environment names no model. Nothing is contacted until a question is asked. */
export function chooseAdvisor({ env: given, secrets, signal }: Surroundings): Advisor {
  // A key that was read from a file often ends in a line break.
  const env = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, value.trim()]));
  const provider = chooseProvider(env);
  const model = env.KIBBLE_ADVISOR_MODEL || provider.defaultModel;
  const label = `${provider.names[0]} (${model})`;
  const hidden = [...secrets, ...secretsIn(env)];
  return {
    label,
    redact: (text) => redact(text, hidden),
    async askAll(questions, read) {
      const failed = new AbortController();
      const either = AbortSignal.any([failed.signal, ...signal ? [signal] : []]);
      return await pLimit(provider.atOnce).map(questions, async (question) => {
        try {
          either.throwIfAborted();
          const ask = (maxTokens: number) => provider.ask({ ...question, maxTokens, signal: either }, model, env);
          let answer = await ask(question.maxTokens);
          if (answer.ending === "cut-short" && !answer.text.trim()) {
            answer = await ask(question.maxTokens + TOKENS_TO_REASON);
          }
          if (answer.ending === "refused") throw new ModelError("the model refused to answer");
          return read(answer, question);
        } catch (error) {
          failed.abort(error instanceof ModelError ? new ModelError(`${label}: ${error.message}`) : error);
          throw failed.signal.reason;
        }
      });
    },
  };
}

function chooseProvider(env: Environment): Provider {
  const named = env.KIBBLE_ADVISOR?.toLowerCase();
  const provider = PROVIDERS.find(({ names, chosenBy }) =>
    named ? names.includes(named) : chosenBy.some((variable) => env[variable])
  );
  if (provider) return provider;
  throw new ModelError(
    named
      ? `KIBBLE_ADVISOR is "${named}"; set it to one of ${PROVIDERS.map(({ names }) => names[0]).join(", ")}`
      : "no model is configured; set ANTHROPIC_API_KEY or OPENAI_API_KEY, or KIBBLE_ADVISOR=ollama",
  );
}
