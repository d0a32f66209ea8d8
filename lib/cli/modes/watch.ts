import type { Mode } from "../command.ts";
import { toggle } from "../flags/flag.ts";

export const watch: Mode = {
  flag: toggle("watch", "keep running, and check again what each save affects"),
  run: async (args) => await (await import("../watch.ts")).watch(args),
};
