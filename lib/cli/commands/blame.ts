import type { Command } from "../command.ts";
import { CHECK_FLAGS } from "../flags/check.ts";
import { JSON_OUTPUT } from "../flags/report.ts";

export const blame: Command = {
  name: "blame",
  help: "find the commit that broke a line",
  operands: "<DOC:LINE>",
  flags: { "Output": [JSON_OUTPUT], ...CHECK_FLAGS },
  run: async (args) => await (await import("../blame.ts")).blameLine(args),
};
