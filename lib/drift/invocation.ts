import { basename } from "node:path/posix";
import { hasRole, indexOfProgram, programIn } from "../ecosystems/roles.ts";
import type { Call } from "../shell/command.ts";
import type { Cited, Invocation } from "./citations/citation.ts";

export type Source = Pick<Cited, "doc" | "text" | "doubtful">;

interface Token {
  readonly word: string;
  readonly line: number;
}

/** The call as an invocation, if it starts one of the project's programs. */
export function fromCall(call: Call, source: Source, own: ReadonlySet<string>): Invocation | undefined {
  // A word with quotes keeps them, so that it is taken for a value: `grep '-x'`.
  // `-o[format]` is left out, since the reader completes its name.
  const args = call.args.filter(({ text }) => !/^--?\w+\[\w/.test(text)).map(({ text, line }) => ({
    word: text,
    line,
  }));
  return fromTokens([{ word: call.program, line: 0 }, ...args], source, own);
}

/** Reads a line that is not shell, such as `tool [-a | --all] <file>...`. */
export function fromSynopsis(line: number, source: Source, own: ReadonlySet<string>): Invocation | undefined {
  const text = source.text.trim().replace(/^(?:usage:|or:|[$>%❯])\s*/i, "").split(/\s#|\s{3,}(?=[A-Za-z])/)[0];
  // In `-o[format]`, the flag's own name is for the reader to complete.
  const complete = text.replace(/(?<=\s)--?\w{1,40}\[\w[\w -]{0,40}\]/g, "");
  const words: string[] = [];
  let depth = 0;
  for (const word of complete.match(/"[^"]*"|'[^']*'|<[^<>]{1,60}>|[[\](){}|;]|[^\s[\](){}|;]+/g) ?? []) {
    if ("[({".includes(word)) depth++;
    else if ("])}".includes(word)) depth--;
    else if (depth <= 0 && /^(?:[|;]|&&)$/.test(word)) break;
    else if (word.startsWith("-")) words.push(word.replace(/(?:\.\.\.|,)$/, ""));
    // `[options]` takes no argument's place, and any other word in brackets is the reader's to fill in.
    else if (!/^(?:\||\.\.\.|<?(?:global|options?|flags?)>?(?:\.\.\.)?)$/i.test(word)) {
      words.push(depth > 0 ? `<${word}>` : word);
    }
  }
  return fromTokens(words.map((word) => ({ word, line })), source, own);
}

function fromTokens(tokens: readonly Token[], source: Source, own: ReadonlySet<string>): Invocation | undefined {
  const words = tokens.map(({ word }) => word);
  const launchedAt = indexOfProgram(words) || (hasRole("interpreter", words[0] ?? "") ? 1 : 0);
  for (const at of new Set([0, launchedAt])) {
    const word = words[at] ?? "";
    const name = at === 0 ? basename(word) : programIn(word) ?? basename(word).replace(/@latest$/, "");
    const program = [name, ...at > 0 ? [name.replaceAll("_", "-")] : []].find((name) => own.has(name));
    if (program) return { program, words: tokens.slice(at + 1).map((token) => ({ ...source, ...token })) };
  }
  return undefined;
}
