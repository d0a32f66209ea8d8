import { join } from "node:path";
import { quote } from "../../shell/quote.ts";
import type { Stage } from "../config.ts";
import { complaintOf, kibbleCommand, runProgram, within } from "./process.ts";
import { placeOf, type Variables, type Work } from "../project.ts";

/** A failure in the other stages is only a warning. */
const ABORTING: readonly Stage[] = ["preflight", "pre_scenario", "pre_digest"];

/** Runs a stage's commands in order. Gives the failure if it is one that aborts. */
export async function runHooks(
  work: Work,
  stage: Stage,
  session: string | undefined,
  variables: Variables = {},
): Promise<string | undefined> {
  const { root, config, masks } = work;
  const folder = session && placeOf(work, "sessions", session);
  const ofSession = folder && { DOGFOOD_SESSION_ID: session, DOGFOOD_SESSION_DIR: folder };
  const env = { ...work.env, DOGFOOD_STAGE: stage, ...ofSession, ...variables };
  for (const command of config.lifecycle[stage] ?? []) {
    if (work.signal.aborted) return "interrupted";
    const signal = within(config.hookTimeoutSeconds, work.signal);
    const exit = await runProgram([withKibble(command)], { cwd: root, env, signal, shell: true, spare: true });
    const output = masks.all(exit.stdout + exit.stderr);
    if (folder) {
      Deno.writeTextFileSync(join(folder, "hooks.log"), `[${stage}] ${masks.all(command)}\n${output}`, {
        append: true,
      });
    } else for (const line of output.split("\n").filter(Boolean)) await work.say(line);
    if (work.signal.aborted) return "interrupted";
    if (exit.code === 0) continue;
    const how = signal.aborted ? `timed out after ${config.hookTimeoutSeconds} s` : complaintOf(exit, masks.all);
    const failure = `${stage} hook \`${masks.all(command)}\` ${how}`;
    if (ABORTING.includes(stage)) return failure;
    await work.say(`warning: ${failure}`);
  }
}

/** Lets a hook call `kibble` and `dogfood`, also where a scheduler's PATH has neither. */
function withKibble(command: string): string {
  if (Deno.build.os === "windows") return command;
  return `kibble() { ${kibbleCommand().map(quote).join(" ")} "$@"; }; dogfood() { kibble dogfood "$@"; }; ${command}`;
}
