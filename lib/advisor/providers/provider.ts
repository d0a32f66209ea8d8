import type { Patience } from "../http.ts";

export type Environment = Readonly<Record<string, string>>;

export interface Question extends Patience {
  readonly instructions: string;
  /** Untrusted, and already redacted. */
  readonly material: string;
  readonly maxTokens: number;
  /** The JSON Schema that the answer must follow; without one, the answer is prose. */
  readonly schema?: object;
}

export interface Answer {
  readonly text: string;
  readonly ending: "complete" | "cut-short" | "refused";
}

export interface Provider {
  /** What KIBBLE_ADVISOR calls it. */
  readonly names: readonly string[];
  /** With no KIBBLE_ADVISOR, any of these variables chooses it. */
  readonly chosenBy: readonly string[];
  readonly defaultModel: string;
  /** How many questions it answers side by side. */
  readonly atOnce: number;
  ask(question: Question, model: string, env: Environment): Promise<Answer>;
}

/** Length bounds keep a small local model from rambling, but the hosted ones do not take them. */
export function withoutBounds(schema: object): object {
  return JSON.parse(JSON.stringify(schema, (key, value) => key === "maxLength" ? undefined : value));
}
