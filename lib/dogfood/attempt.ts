import { createPatch } from "diff";
import { join, relative } from "node:path";
import { clip, oneLine } from "../report/text.ts";
import type { Task } from "./drivers/driver.ts";
import { driverOf } from "./drivers/mod.ts";
import { keepEvidence } from "./evidence.ts";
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
    const { plain } = journey;
    const following = plain ? followSteps(plain.steps, toolbox, plain.placeOf) : driver.follow(task).then(verdictIn);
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
    const evidence = keepEvidence(scope, await toolbox.finish(), masks);
    const errors = plain?.steps.some(({ verb }) => verb === "expect errors") ? [] : errorsIn(evidence);
    const refused = plain && said.status === "pass" && errors.length > 0 &&
      { status: "fail", reason: `every step worked, but the browser saw ${errors[0].title}` } as const;
    const { status, reason }: Verdict = doubt ? { status: "error", reason: doubt } : refused || said;
    if (status === "pass" && !plain && errors.length === 0) await keepRecording(work, journey, toolbox);
    return {
      status,
      reason: reason && clip(oneLine(masks.all(reason)), 1000),
      ...evidence,
      // A failure is a bug already.
      findings: [...evidence.findings, ...status === "pass" ? errors : []],
      byPlainSteps: plain && true,
      isStale: status === "fail" && said.isStale || undefined,
    };
  });
}

/** Server errors and uncaught exceptions, which count whatever the driver says. */
function errorsIn({ failedRequests, consoleErrors }: Evidence): Evidence["findings"] {
  const seen = [
    ...failedRequests.filter((line) => /\[5\d\d\]|\b5\d\d$/.test(line)),
    ...consoleErrors.filter((line) => /^(?:Uncaught\b|\w*Error: )/.test(line)),
  ];
  return seen.slice(0, 5).map((line) => ({
    severity: "high",
    title: clip(line, 120),
    url: "",
    details: `The browser saw: ${line}`,
  }));
}

async function keepRecording(work: Work, { recording }: Journey, { recorder }: Toolbox): Promise<void> {
  const text = recording && recorder.text(recording.body, recording.variables);
  // A password that the journey spells out must not be copied to a second file.
  if (!text || work.masks.known(text) !== text) return;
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
