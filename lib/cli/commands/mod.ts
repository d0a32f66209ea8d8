import type { Command } from "../command.ts";
import { blame } from "./blame.ts";
import { completion } from "./completion.ts";
import { doctor } from "./doctor.ts";
import { dogfood } from "./dogfood.ts";
import { init } from "./init.ts";
import { merge } from "./merge.ts";
import { run } from "./run.ts";
import { scan } from "./scan.ts";
import { shell } from "./shell.ts";

/** The first is the default. */
export const COMMANDS: readonly Command[] = [
  run,
  init,
  scan,
  shell,
  blame,
  merge,
  doctor,
  dogfood,
  completion,
];
