import type { Diagnosis } from "../case.ts";
import { clash } from "./clash.ts";
import { continuation } from "./continuation.ts";
import { describedFailure, shownFailure } from "./documented_failure.ts";
import { gitHistory } from "./git_history.ts";
import { missedStep, spoiledInput } from "./inherited.ts";
import { missingExtra } from "./missing_extra.ts";
import { missingFile } from "./missing_file.ts";
import { missingProgram } from "./missing_program.ts";
import { missingSetting } from "./missing_setting.ts";
import { network } from "./network.ts";
import { notExecutable } from "./not_executable.ts";
import { readersConfig } from "./readers_config.ts";
import { rejectedUsage } from "./rejected_usage.ts";
import { sandboxLimit } from "./sandbox_limit.ts";
import { server } from "./server.ts";
import { syntax } from "./syntax.ts";
import { terminal } from "./terminal.ts";
import { typography } from "./typography.ts";
import { unfilled } from "./unfilled.ts";

/** The first that speaks decides: proof that the line is at fault comes before any excuse, and a guess comes last. */
export const DIAGNOSES: readonly Diagnosis[] = [
  shownFailure,
  continuation,
  typography,
  syntax,
  rejectedUsage,
  sandboxLimit,
  missingProgram,
  missingExtra,
  notExecutable,
  server,
  network,
  gitHistory,
  terminal,
  spoiledInput,
  unfilled,
  missingSetting,
  missingFile,
  describedFailure,
  clash,
  missedStep,
  readersConfig,
];
