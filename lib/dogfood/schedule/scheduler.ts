import { complaintOf, type Exit, installed, runProgram, within } from "../process/process.ts";
import type { Slot } from "./slot.ts";

export interface Job {
  /** Letters, digits and dashes. */
  readonly name: string;
  readonly root: string;
  readonly command: readonly string[];
  /** Schedulers give a job almost no PATH. */
  readonly path: string;
  readonly log: string;
  readonly slot: Slot;
  readonly machineZone: string;
  readonly now: Temporal.Instant;
}

interface ScheduleFile {
  readonly name: string;
  readonly text: string;
}

export interface Scheduler {
  files(job: Job): ScheduleFile[];
  /** Replaces an earlier job of the same name. */
  install(name: string, files: readonly ScheduleFile[]): Promise<void>;
  remove(name: string): Promise<void>;
  /** What the user still has to know. */
  readonly note?: string;
}

/** Runs one of the scheduler's own programs, in whose messages the language is fixed. */
export function ask(words: readonly string[], input?: string): Promise<Exit> {
  const env = { ...Deno.env.toObject(), LC_ALL: "C" };
  const command = installed({ root: ".", env }, words, "choose another --scheduler, or use --print");
  return runProgram(command, { env, input, signal: within(60), spare: true });
}

/** As `ask`, but a failure throws. */
export async function tell(words: readonly string[], input?: string): Promise<void> {
  const exit = await ask(words, input);
  if (exit.code !== 0) throw new Error(`${words.join(" ")} ${complaintOf(exit)}`);
}
