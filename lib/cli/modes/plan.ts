import { jsonText } from "../../report/text.ts";
import { checkOptions } from "../flags/check.ts";
import { type Mode, pathsOf } from "../command.ts";
import { type Arguments, toggle, UsageError } from "../flags/flag.ts";
import { write } from "../output.ts";
import { RESULT_FLAGS } from "../flags/report.ts";
import type { PlanJson } from "../../report/plan_json.ts";

export const plan: Mode = {
  flag: toggle("plan", "print what would run, as JSON, and run nothing"),
  async run(args) {
    const idle = RESULT_FLAGS.find((flag) => args.get(flag));
    if (idle) throw new UsageError(`--${idle.name} needs a run's results, and --plan runs nothing`);
    const planned = await planFor(args);
    await write(Deno.stdout, jsonText(planned));
    return planExitCode(planned);
  },
};

export async function planFor(args: Arguments): Promise<PlanJson> {
  const options = checkOptions(args);
  const [{ planPaths }, { planJson }] = await Promise.all([
    import("../../check/plan_paths.ts"),
    import("../../report/plan_json.ts"),
  ]);
  const { plans, errors } = await planPaths(pathsOf(args), options);
  return planJson(plans, errors, options);
}

export function planExitCode({ errors }: PlanJson): number {
  return errors ? 1 : 0;
}
