import { createPatch } from "diff";
import { join, relative } from "node:path";
import { clip, oneLine } from "../report/text.ts";
import type { Task } from "./drivers/driver.ts";
import { driverOf } from "./drivers/mod.ts";
import { errorsIn, keepEvidence } from "./evidence.ts";
import { within } from "./process/process.ts";
import type { Variables, Work } from "./project.ts";
import { type Briefing, promptFor } from "./prompt.ts";
import { type Journey, PASSWORD } from "./scenario.ts";
import { type Verdict, verdictIn } from "./sentinel.ts";
import type { Attempt, Evidence } from "./sessions.ts";
import { readText, withScratch, writeWhole } from "./stored.ts";
import { Toolbox } from "./toolbox.ts";
import { followSteps } from "./plain/follow.ts";

/** Follows a journey once in a fresh browser, and leaves the evidence in `scope`. */
export function attempt(
  work: Work,
  { journey, known, scope }: Required<Briefing>,
  variables: Variables,
): Promise<Verdict & Evidence & Pick<Attempt, "byPlainSteps" | "isStale">> {
  return withScratch(async (scratch) => {
    const { masks } = work;
    const { timeoutSeconds } = journey;
    const driver = driverOf(work.config.driver);
    const template = promptFor(work, { journey, known, scope: driver.isProgram ? scope : undefined });
    const prompt = driver.isProgram ? template.split(PASSWORD).join(journey.password) : template;
    const log: Task["log"] = (stream, text) =>
      Deno.writeTextFileSync(join(scope, `driver_${stream}.log`), masks.all(text), { append: true });
    writeWhole(join(scope, "prompt.md"), masks.known(template));
    Deno.mkdirSync(join(scope, "steps"));
    log("stdout", "");
    log("stderr", "");

    const ended = new AbortController();
    const deadline = within(timeoutSeconds, work.signal);
    const signal = AbortSignal.any([deadline, ended.signal]);
    const toolbox = new Toolbox(work, journey, { scope, scratch }, signal);
    const task = { project: work, prompt, toolbox, scope, scratch, variables, timeoutSeconds, signal, log };
    const { plain, expectsErrors } = journey;
    const following = plain ? followSteps(plain, expectsErrors, toolbox) : driver.follow(task).then(verdictIn);
    const said: Verdict & { isStale?: boolean } = await following.catch((error): Verdict => {
      log("stderr", `${error.message}\n`);
      return { status: "error", reason: error.message };
    });
    const doubt = work.signal.aborted
      ? "interrupted"
      : deadline.aborted
      ? `timed out after ${timeoutSeconds} s`
      : toolbox.broken ?? (said.status === "pass" && !driver.isProgram && toolbox.browserCalls === 0
        ? "the model said PASS without using the browser"
        : undefined);
    ended.abort();
    const faults = await toolbox.finish();
    const evidence = keepEvidence(scope, faults, masks);
    const errors = expectsErrors ? [] : [...new Set(errorsIn(faults).map(masks.all))];
    const { status, reason }: Verdict = doubt
      ? { status: "error", reason: doubt }
      : plain && said.status === "pass"
      ? verdictOfEvidence(plain.placeOf(plain.steps.at(-1)!.line), evidence.browserRead, errors)
      : said;
    if (status === "pass" && !plain) {
      await keepRecording(work, journey, toolbox, errors).catch((error) => work.say(`not recorded: ${error.message}`));
    }
    return {
      status,
      reason: reason && clip(oneLine(masks.all(reason)), 1000),
      ...evidence,
      findings: [...evidence.findings, ...errors.slice(0, 5).map(findingOf)],
      byPlainSteps: plain && true,
      isStale: status === "fail" && said.isStale || undefined,
    };
  });
}

/** For plain steps that all worked. `place` is the last of them. */
function verdictOfEvidence(place: string, browserRead: boolean, [error]: readonly string[]): Verdict {
  if (!browserRead) return { status: "error", reason: `${place}: the browser could not be asked what errors it saw` };
  return error ? { status: "fail", reason: `${place}: after this step the browser saw ${error}` } : { status: "pass" };
}

function findingOf(error: string): Evidence["findings"][number] {
  return { severity: "high", title: clip(error, 120), url: "", details: `The browser saw: ${clip(error, 1000)}` };
}

/** Throws the reason if the steps are not fit to keep. */
async function keepRecording(
  work: Work,
  { recording }: Journey,
  { recorder }: Toolbox,
  errors: string[],
): Promise<void> {
  if (!recording) return;
  if (errors.length > 0) throw new Error("the browser saw errors, which would fail a replay");
  const text = recorder.text(recording.body, recording.variables);
  if (work.masks.known(text) !== text) throw new Error("its steps hold a secret from the credentials file");
  const before = readText(recording.path);
  writeWhole(recording.path, text);
  const name = relative(work.root, recording.path);
  await work.say(`recorded ${name}`);
  if (before) {
    for (const line of createPatch(name, before, text).split("\n").slice(4)) {
      if (line) await work.say(line);
    }
  }
}
