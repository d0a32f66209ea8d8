import { relative } from "node:path";
import { attempt } from "./attempt.ts";
import { bugsIn } from "./triage/bugs.ts";
import { runHooks } from "./process/hooks.ts";
import { placeOf, type Work } from "./project.ts";
import { ignorePrivateFiles } from "./scaffold.ts";
import { type Journey, journeyOf, type Scenario } from "./scenario.ts";
import { allSessions, type Attempt, newSessionId, type Result, type Summary, writeSummary } from "./sessions.ts";
import { FORMAT } from "./stored.ts";

export interface Entry {
  readonly name: string;
  /** May throw, which is an error of this scenario alone. */
  read(): Scenario;
}

interface Run {
  readonly work: Work;
  readonly session: string;
  readonly known: readonly string[];
}

const KNOWN_TITLES = 30;

/** Follows the scenarios in turn. The summary is written after each, so a run that is killed still says so. */
export async function runSession(work: Work, mode: Summary["mode"], entries: readonly Entry[]): Promise<Summary> {
  const { driver, browser, timezone } = work.config;
  const now = Temporal.Now.zonedDateTimeISO(timezone);
  const id = newSessionId(now.toInstant());
  const bugs = allSessions(work).sessions.flatMap((session) => bugsIn(work, session));
  const titles = bugs.filter(({ source }) => source === "finding").map(({ title }) => title);
  const run = { work, session: id, known: [...new Set(titles)].slice(-KNOWN_TITLES) };
  const scenarios: Result[] = [];
  const record = (aborted: string | undefined): Summary => {
    const times = { day: now.toPlainDate().toString(), startedAt: now.toInstant().toString() };
    const parts = { driver: driver.kind, browser: browser.kind, verdictBy: "driver" } as const;
    const summary = { version: FORMAT, id, mode, ...times, ...parts, aborted, scenarios } as const;
    writeSummary(work, summary);
    return summary;
  };
  ignorePrivateFiles(work.root);
  record("it has not finished");
  const failure = await runHooks(work, "preflight", id);
  if (failure) return record(failure);
  for (const entry of entries) {
    scenarios.push(await runScenario(run, entry));
    if (work.signal.aborted) return record("interrupted");
    record("it has not finished");
  }
  return record(undefined);
}

async function runScenario(run: Run, { name, read }: Entry): Promise<Result> {
  const { work } = run;
  let journey;
  try {
    const scenario = read();
    const skipped = work.config.skipKinds.some((kind) => kind.toLowerCase() === scenario.status?.toLowerCase());
    if (skipped) return { name, status: "skip", reason: `its status is ${scenario.status}`, attempts: [] };
    journey = journeyOf(work, scenario);
  } catch (error) {
    return { name, status: "error", reason: work.masks.known((error as Error).message), attempts: [] };
  }
  await work.say(`following ${name}`);
  const first = await hookedAttempt(run, name, journey, 1);
  if (typeof first === "string") return { name, status: "error", reason: first, attempts: [] };
  const { status, reason } = first;
  // A check that fails is never healed; only a recorded action that no longer fits goes back to the model.
  if (first.isStale && journey.plain?.isRecording && work.config.driver.kind !== "plain" && !work.signal.aborted) {
    await work.say(`${reason}; asking the model again`);
    const again = await hookedAttempt(run, name, { ...journey, plain: undefined }, 2);
    if (typeof again !== "string" && again.status !== "error") {
      return { name, status: again.status, reason: again.reason, attempts: [first, again] };
    }
    return { name, status, reason, attempts: [first] };
  }
  if (status !== "fail" || journey.explores || work.signal.aborted) return { name, status, reason, attempts: [first] };
  await work.say(`${name} failed; trying once more, to tell a flake`);
  const second = await hookedAttempt(run, name, journey, 2);
  const attempts = typeof second === "string" ? [first] : [first, second];
  const retry = typeof second === "string" ? { status: "error", reason: second } : second;
  if (retry.status === "error") return { name, status, reason: `${reason} (not confirmed: ${retry.reason})`, attempts };
  return { name, status: retry.status === "pass" ? "flake" : "fail", reason: retry.reason ?? reason, attempts };
}

/** Hooks run around each attempt, so that a retry starts from the same state. Gives the failure of a hook that aborts. */
async function hookedAttempt(
  { work, session, known }: Run,
  name: string,
  journey: Journey,
  number: number,
): Promise<Attempt | string> {
  const named = { DOGFOOD_SCENARIO_NAME: name };
  const failure = await runHooks(work, "pre_scenario", session, named);
  if (failure) return failure;
  const scope = placeOf(work, "sessions", session, "scenarios", name, `attempt-${number}`);
  const started = performance.now();
  const outcome = await attempt(work, { journey, known, scope }, {
    ...named,
    DOGFOOD_SESSION_ID: session,
    DOGFOOD_SESSION_DIR: placeOf(work, "sessions", session),
    DOGFOOD_SCOPE_DIR: scope,
  });
  const seconds = Math.round(performance.now() - started) / 1000;
  await runHooks(work, "post_scenario", session, { ...named, DOGFOOD_SCENARIO_STATUS: outcome.status });
  return { ...outcome, folder: relative(work.root, scope), seconds };
}
