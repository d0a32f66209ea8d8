import type { Command } from "../command.ts";
import { CHECK_FLAGS } from "../flags/check.ts";
import { toggle } from "../flags/flag.ts";

const PREVIEW = toggle("diff", "print the files as a patch, and write nothing");

export const init: Command = {
  name: "init",
  help: "run a check, then write a .kibble.yml and a CI workflow that pass today; never overwrites",
  operands: "[FOLDER]",
  flags: { "Output": [PREVIEW], ...CHECK_FLAGS },
  run: async (args) => await (await import("../init.ts")).initialise(args, args.get(PREVIEW) ?? false),
};
