import { join } from "node:path";
import { clip, oneLine } from "../report/text.ts";
import type { Task } from "./drivers/driver.ts";
import { driverOf } from "./drivers/mod.ts";
import { keepEvidence } from "./evidence.ts";
import { within } from "./process/process.ts";
import type { Variables, Work } from "./project.ts";
import { type Briefing, promptFor } from "./prompt.ts";
import { PASSWORD } from "./scenario.ts";
import { type Verdict, verdictIn } from "./sentinel.ts";
import type { Evidence } from "./sessions.ts";
import { withScratch, writeWhole } from "./stored.ts";
import { Toolbox } from "./toolbox.ts";

/** Follows a journey once in a fresh browser, and leaves the evidence in `scope`. */
export function attempt(
  work: Work,
  { journey, known, scope }: Required<Briefing>,
  variables: Variables,
): Promise<Verdict & Evidence> {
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
    const said = await driver.follow(task).then(verdictIn, (error): Verdict => {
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
    const { status, reason }: Verdict = doubt ? { status: "error", reason: doubt } : said;
    const evidence = keepEvidence(scope, await toolbox.finish(), masks);
    return { status, reason: reason && clip(oneLine(masks.all(reason)), 1000), ...evidence };
  });
}
