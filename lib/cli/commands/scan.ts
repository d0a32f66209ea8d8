import { CHECK_FLAGS } from "../flags/check.ts";
import type { Command } from "../command.ts";
import { plan, planExitCode, planFor } from "../modes/plan.ts";
import { print, screenOf } from "../output.ts";
import { JSON_OUTPUT, STRICT, VERBOSE } from "../flags/report.ts";

export const scan: Command = {
  name: "scan",
  help: "show each block, and whether its lines would run or why not",
  operands: "[PATH...]",
  // It takes a run's flags, so that putting `scan` before them previews that run.
  flags: { "Output": [JSON_OUTPUT, VERBOSE, STRICT], ...CHECK_FLAGS },
  async run(args) {
    if (args.get(JSON_OUTPUT)) return await plan.run(args);
    const [planned, { scanReport }] = await Promise.all([planFor(args), import("../../report/scan.ts")]);
    await print(Deno.stdout, scanReport(planned, screenOf(Deno.stdout)));
    return planExitCode(planned);
  },
};
