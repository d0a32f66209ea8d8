import { COMMANDS } from "./commands/mod.ts";
import { UsageError } from "./flag.ts";
import { messageOf, print, say } from "./output.ts";
import { parse } from "./parse.ts";

/** Gives the exit code, once all output is written. */
export async function main(words: readonly string[]): Promise<number> {
  try {
    const invocation = parse(words, COMMANDS, Deno.env.toObject());
    if ("command" in invocation) return await invocation.command.run(invocation.args);
    await print(Deno.stdout, invocation.text);
    return 0;
  } catch (error) {
    await say(messageOf(error));
    if (!(error instanceof UsageError)) return 1;
    await print(Deno.stderr, "See `kibble --help`.\n");
    return 2;
  }
}
