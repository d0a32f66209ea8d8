import { messageOf } from "../../runtimes/failure.ts";
import type { Command } from "./command.ts";
import { dogfood } from "./commands/dogfood.ts";
import { COMMANDS } from "./commands/mod.ts";
import { Arguments, UsageError } from "./flags/flag.ts";
import { print, say } from "./output.ts";
import { parse } from "./parse.ts";

/** Gives the exit code, once all output is written. */
export function main(words: readonly string[]): Promise<number> {
  const help = words[0] === "help" ? ["help"] : [];
  const [name, ...rest] = words.slice(help.length);
  if (name === dogfood.name) return dogfood.run(new Arguments([...help, ...rest], new Map(), {}));
  return dispatch(words, COMMANDS, "kibble");
}

/** Runs the one of `commands` that the words name. */
export async function dispatch(
  words: readonly string[],
  commands: readonly Command[],
  caller: string,
): Promise<number> {
  try {
    const invocation = await parse(words, commands, Deno.env.toObject(), caller);
    if ("command" in invocation) return await invocation.command.run(invocation.args);
    await print(Deno.stdout, invocation.text);
    return 0;
  } catch (error) {
    await say(messageOf(error));
    if (!(error instanceof UsageError)) return 1;
    await print(Deno.stderr, `See \`${caller} --help\`.\n`);
    return 2;
  }
}
