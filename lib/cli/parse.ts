import type { Command } from "./command.ts";
import { Arguments, type Flag, UsageError } from "./flags/flag.ts";

/** A command to run, or the help or version to print. */
export type Invocation = { readonly command: Command; readonly args: Arguments } | { readonly text: string };

interface TypedFlag {
  readonly name: string;
  /** Absent for a flag that no command has. */
  readonly text?: string;
}

export function flagsOf(command: Command): Flag[] {
  return Object.values(command.flags).flat();
}

/** The first command is the default, and `caller` is what help puts before them. Rejects with a UsageError. */
export async function parse(
  words: readonly string[],
  commands: readonly Command[],
  variables: Readonly<Record<string, string>>,
  caller = "kibble",
): Promise<Invocation> {
  const { flags, operands, literal } = splitWords(words, commands.flatMap(flagsOf));
  if (operands[0] === "help") return parse([...operands.slice(1, 2), "--help"], commands, variables, caller);
  const named = commands.find(({ name }) => name === operands[0]);
  const command = named ?? commands[0];
  const own = flagsOf(command);
  const rest = [...operands.slice(named ? 1 : 0), ...literal];
  if (!takes(command, rest.length) || flags.some(({ name }) => own.every((flag) => flag.name !== name))) {
    // Commander takes longer to load than a README to plan, so it waits until there is something to say.
    const { explain } = await import("./usage.ts");
    const listed = command === commands[0] ? commands : [];
    return { text: explain([...flags.map(spelt), "--", ...rest], command, listed, caller) };
  }
  const texts = new Map<string, string[]>();
  for (const { name, text } of flags) texts.set(name, [...texts.get(name) ?? [], text!]);
  const args = new Arguments(rest, texts, variables);
  // A bad value is refused now, also where this run would never have read it.
  for (const flag of own) if (texts.has(flag.name)) args.all(flag);
  return { command, args };
}

function takes({ operands = "" }: Command, count: number): boolean {
  const most = operands.includes("...") ? Infinity : operands ? 1 : 0;
  return count <= most && (count > 0 || !operands.startsWith("<"));
}

/** Reads every flag, however it was spelt, and sets the operands apart; `literal` follow `--`. */
function splitWords(words: readonly string[], known: readonly Flag[]) {
  const flags: TypedFlag[] = [];
  const operands: string[] = [];
  const rest = [...words].reverse();
  for (let word = rest.pop(); word !== undefined && word !== "--"; word = rest.pop()) {
    const [, name, attached] = word.match(/^--?([^=]+)(?:=(.*))?$/s) ?? [];
    const flag = known.find((flag) => flag.name === name);
    if (name === undefined) operands.push(word);
    else if (!flag) flags.push({ name });
    else if (attached !== undefined || !flag.value) flags.push({ name, text: attached ?? "true" });
    else if (rest.length > 0 && !/^--?[a-z]/.test(rest.at(-1)!)) flags.push({ name, text: rest.pop() });
    else throw new UsageError(`--${name} needs a value: --${name} ${flag.value}`);
  }
  return { flags, operands, literal: rest.reverse() };
}

function spelt({ name, text }: TypedFlag): string {
  return text !== undefined ? `--${name}=${text}` : name.length === 1 ? `-${name}` : `--${name}`;
}
