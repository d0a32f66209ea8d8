import { CHECK_FLAGS } from "../flags/check.ts";
import type { Command } from "../command.ts";
import { UsageError } from "../flags/flag.ts";
import { MODES } from "../modes/mod.ts";
import { REPAIR_FLAGS } from "../flags/repair.ts";
import { BASE, REPORT_FLAGS } from "../flags/report.ts";

export const run: Command = {
  name: "run",
  help:
    "Follow a repository's documentation as a new reader would, in a clean container, and say which line breaks.\n" +
    "A PATH is a folder, a document, or DOC:LINE; the default is the current folder.\n" +
    "Exits 0 if the docs hold, 1 if something fails, 2 on wrong usage, 3 if the project was never exercised.",
  operands: "[PATH...]",
  flags: {
    "Modes": MODES.flatMap(({ flag, flags = [] }) => [flag, ...flags]),
    "Reports": [...REPORT_FLAGS, BASE],
    "Repairs": REPAIR_FLAGS,
    ...CHECK_FLAGS,
  },
  async run(args) {
    const [mode, other] = MODES.filter(({ flag }) => args.get(flag));
    if (other) throw new UsageError(`--${mode.flag.name} and --${other.flag.name} cannot be used together`);
    for (const idle of MODES.filter((each) => each !== mode)) {
      const stray = idle.flags?.find((flag) => args.get(flag));
      if (stray) throw new UsageError(`--${stray.name} needs --${idle.flag.name}`);
    }
    const repairing = mode && [...REPAIR_FLAGS, BASE].find((flag) => args.get(flag));
    if (repairing) throw new UsageError(`--${mode.flag.name} and --${repairing.name} cannot be used together`);
    const { withConfigFlags } = await import("../flags/from_config.ts");
    if (mode) return await mode.run(await withConfigFlags(args, false));
    const { checkAndReport } = await import("../check.ts");
    return await checkAndReport(await withConfigFlags(args, true));
  },
};
