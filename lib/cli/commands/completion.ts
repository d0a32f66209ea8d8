import type { Command } from "../command.ts";
import { oneOf } from "../flags/flag.ts";
import { write } from "../output.ts";

const SHELLS = ["bash", "zsh", "fish"] as const;

export const completion: Command = {
  name: "completion",
  help: "print the completion script for bash, zsh or fish",
  operands: "<SHELL>",
  operandChoices: SHELLS,
  flags: {},
  async run({ operands: [name] }) {
    const shell = oneOf(SHELLS, name);
    const [{ SCRIPTS }, { COMMANDS }] = await Promise.all([import("../completions.ts"), import("./mod.ts")]);
    await write(Deno.stdout, SCRIPTS[shell](COMMANDS));
    return 0;
  },
};
