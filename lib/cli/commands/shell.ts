import { CHECK_FLAGS } from "../flags/check.ts";
import type { Command } from "../command.ts";

export const shell: Command = {
  name: "shell",
  help: "open a terminal in the container as it stands just before a line",
  operands: "<DOC:LINE>",
  flags: CHECK_FLAGS,
  run: async (args) => await (await import("../shell.ts")).openShell(args),
};
