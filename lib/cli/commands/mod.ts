import type { Command } from "../command.ts";
import { completion } from "./completion.ts";
import { doctor } from "./doctor.ts";
import { merge } from "./merge.ts";
import { run } from "./run.ts";
import { scan } from "./scan.ts";

/** The first is the default. */
export const COMMANDS: readonly Command[] = [
  run,
  scan,
  merge,
  doctor,
  completion,
];
