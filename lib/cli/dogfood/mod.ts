import type { Command } from "../command.ts";
import { runHooks, waitForUrl } from "./hooks.ts";
import { digest, readFindings, reportBug, triage } from "./results.ts";
import { run } from "./run.ts";
import { context, credentials, init, skills } from "./scaffold.ts";
import { schedule } from "./schedule.ts";

/** The first is the default. */
export const DOGFOOD_COMMANDS: readonly Command[] = [
  run,
  init,
  credentials,
  context,
  skills,
  digest,
  readFindings,
  reportBug,
  triage,
  schedule,
  runHooks,
  waitForUrl,
];
