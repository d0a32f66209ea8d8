import { parseDuration } from "../../repo/config/duration.ts";
import { nearest } from "../../repo/nearest.ts";

/** Wrong usage: exit 2, before anything has run. The message gives the cause, then the remedy. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** A flag as data, so that parsing, help and completions share one description. */
export interface Flag<T = unknown> {
  readonly name: string;
  readonly help: string;
  /** What help calls its value. A switch has none: it reads "true" unless a value follows an `=`. */
  readonly value?: string;
  /** Offered by completions. */
  readonly choices?: readonly string[];
  /** Read when the flag is absent. */
  readonly variable?: string;
  /** Throws a UsageError that says what was expected. */
  parse(text: string): T;
}

export type FlagGroups = Readonly<Record<string, readonly Flag[]>>;

/** What the user typed. */
export class Arguments {
  constructor(
    readonly operands: readonly string[],
    private readonly texts: ReadonlyMap<string, readonly string[]>,
    private readonly variables: Readonly<Record<string, string>>,
  ) {}

  /** The flag's values as typed, without its variable. */
  typed(flag: Flag): readonly string[] {
    return this.texts.get(flag.name) ?? [];
  }

  /** These flags have these values unless the user typed them. */
  withDefaults(defaults: Readonly<Record<string, string | undefined>>): Arguments {
    const texts = new Map(this.texts);
    for (const [name, text] of Object.entries(defaults)) {
      if (text !== undefined && !texts.get(name)?.length) texts.set(name, [text]);
    }
    return new Arguments(this.operands, texts, this.variables);
  }

  variable(name: string): string | undefined {
    return Object.hasOwn(this.variables, name) ? this.variables[name] : undefined;
  }

  all<T>(flag: Flag<T>): T[] {
    const typed = this.typed(flag);
    const inherited = typed.length === 0 && flag.variable && this.variable(flag.variable);
    return (inherited ? [inherited] : typed).map((text) => {
      try {
        return flag.parse(text);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        throw new UsageError(`${inherited ? flag.variable : `--${flag.name}`}: ${error.message}`);
      }
    });
  }

  /** The last one given wins. */
  get<T>(flag: Flag<T>): T | undefined {
    return this.all(flag).at(-1);
  }
}

export function toggle(name: string, help: string): Flag<boolean> {
  const parse = (text: string) => {
    if (/^(true|1)$/i.test(text)) return true;
    if (/^(false|0)$/i.test(text)) return false;
    throw new UsageError(`"${text}" is neither true nor false`);
  };
  return { name, help, parse };
}

export function choice<T extends string>(name: string, choices: readonly T[], help: string): Flag<T> {
  return { name, help, value: choices.join("|"), choices, parse: (text) => oneOf(choices, text) };
}

export function oneOf<T extends string>(choices: readonly T[], text: string): T {
  const chosen = choices.find((choice) => choice === text);
  if (chosen) return chosen;
  const near = nearest(text, choices);
  throw new UsageError(`"${text}" is not one of ${choices.join(", ")}${near ? `. Did you mean ${near}?` : ""}`);
}

export function nonEmpty(text: string): string {
  if (text.trim() === "") throw new UsageError("the value is empty");
  return text;
}

export function commaList(text: string): string[] {
  return text.split(",").map((item) => nonEmpty(item).trim());
}

export function seconds(text: string): number {
  const parsed = parseDuration(text);
  if (!parsed) throw new UsageError(`"${text}" is not a duration above zero; write it as 90, 90s or 4m`);
  return parsed;
}

export function positiveInteger(text: string): number {
  if (!/^0*[1-9]\d{0,8}$/.test(text)) throw new UsageError(`"${text}" is not a whole number above zero`);
  return Number(text);
}
