import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Block } from "../../docs/document.ts";
import { TOOLKITS } from "../../ecosystems/toolkits.ts";
import type { Setting } from "../../judge/case.ts";
import { fetchesLocally } from "../../judge/output/shown.ts";
import type { DocumentPlan, PlannedLine, RepositoryPlan, Step } from "../../plan/plan.ts";
import type { Session } from "../../session/session.ts";
import { withSession } from "../../session/use.ts";
import { quote } from "../../shell/quote.ts";
import type { Activity, RunContext } from "../../machine/context.ts";
import { arrange, exports, failFastOffline, treeFolder } from "../../machine/provision.ts";
import { STOPPED } from "../install/installs.ts";
import type { LibraryBase } from "../install/library.ts";
import { createShown, createStandIn, writeFile } from "../files.ts";
import { LineRunner, type Trials } from "../lines.ts";
import { SessionObserver } from "../observer.ts";
import type { Outcome } from "../outcome.ts";
import { withBuiltProgram } from "./built_program.ts";
import { afterExperiments, type Replayer } from "./experiments.ts";
import { followSteps } from "./follow.ts";
import { enterTerminal } from "./new_terminal.ts";
import { SnippetRunner } from "./snippets.ts";
import { installersOf, provideInstallers } from "../../machine/installers.ts";
import { type Switchable, switchable } from "../../machine/switchable.ts";
import { fetchesDependencies } from "../../plan/installs/mod.ts";
import { NO_ENGINE, servicesFor } from "./services.ts";
import { callsEngine } from "../../plan/services.ts";
import type { Services } from "../../services/mod.ts";

/** A server that watches its files needs a moment to start again after an edit. */
const RELOAD_MS = 3000;

export interface Replay {
  readonly plan: RepositoryPlan;
  readonly document: DocumentPlan;
  readonly base: LibraryBase;
  readonly run: RunContext;
  readonly activity: Activity;
}

/** Runs a document's steps in one session, or under `--isolate` in one for each block. Outcomes are in the lines' order. */
export async function replay(job: Replay, steps: readonly Step[], trials?: Trials): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const group of job.run.options.isolate ? isolated(steps) : [steps]) {
    const opening = job.base.open(job.run.hasNetwork("example"), trials !== undefined);
    outcomes.push(
      ...await withSession(
        opening.then((first) => switchable(first, job.run)),
        (session) => replayIn(session, job, group, trials),
      ),
    );
  }
  return outcomes;
}

/** Replays a page as an experiment, also when no line has a trial. */
export function replayerOf(job: Replay): Replayer {
  return (steps, trials = new Map()) => replay(job, steps, trials);
}

/** A shown file stays with the commands that follow it. */
function isolated(steps: readonly Step[]): Step[][] {
  const groups: Step[][] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (last && (step.block.directives.continue || last.at(-1)!.lines.every((line) => line.skip))) last.push(step);
    else groups.push([step]);
  }
  return groups;
}

/** Runs steps in a session that has just been opened on the base, and leaves it open. */
export async function replayIn(
  session: Session & Partial<Switchable>,
  job: Replay,
  steps: readonly Step[],
  trials?: Trials,
): Promise<Outcome[]> {
  const services = await servicesFor(session, job, steps);
  try {
    await services?.resume();
    return await replayBeside(services, session, job, steps, trials);
  } finally {
    await services?.close();
  }
}

async function replayBeside(
  services: Services | undefined,
  session: Session & Partial<Switchable>,
  job: Replay,
  steps: readonly Step[],
  trials?: Trials,
): Promise<Outcome[]> {
  const { run, activity } = job;
  const tree = job.base.tree ?? treeFolder(session, job.plan.repository);
  const runner = await enter(session, job, tree, trials, services);
  const snippets = new SnippetRunner(runner, session, job.base);
  let hasEdited = false;

  async function prepareFor(line: PlannedLine): Promise<void> {
    activity(line.command.text);
    if (hasEdited && line.command.calls.some(fetchesLocally)) {
      await sleep(RELOAD_MS);
      hasEdited = false;
    }
    for (const standIn of line.standIns ?? []) await createStandIn(session, standIn);
    const fetches = fetchesDependencies(line.command, job.plan);
    const network = await session.setNetwork?.(
      run.hasNetwork(fetches ? "install" : "example"),
      snippets.interpreters,
      services && (() => services.pause()),
    );
    await services?.resume();
    runner.setting.network = network ?? runner.setting.network;
    const beforeFetching = fetches ? TOOLKITS.flatMap((toolkit) => toolkit.beforeFetching?.(line.command) ?? []) : [];
    if (beforeFetching.length > 0) await arrange(session, beforeFetching.join("\n"));
    if (network) await provideInstallers(session, installersOf({ lines: [line] }), tree, run);
  }

  async function runLine(line: PlannedLine, block: Block): Promise<Outcome> {
    const hasContainers = callsEngine(line.command);
    const skip = line.skip ? undefined : run.stopped && !trials ? STOPPED : hasContainers && !services && NO_ENGINE;
    if (skip) return runner.skip(line, block, skip);
    const { installTimeoutSeconds, lineTimeoutSeconds } = run.options;
    const isSlow = hasContainers || fetchesDependencies(line.command, job.plan);
    const seconds = line.timeoutSeconds ?? (isSlow ? installTimeoutSeconds : lineTimeoutSeconds);
    if (line.language !== undefined) return await snippets.run(line, block, seconds);
    return { ...await runner.run(await withBuiltProgram(line, job.base, session), block, seconds), line };
  }

  const outcomes = await followSteps(steps, {
    enter: (block, earlier) => enterTerminal(block, earlier, session, runner.ledger),
    async create(file, earlier) {
      hasEdited ||= earlier.some(({ evidence }) => evidence?.job !== undefined);
      const written = await createShown(session, file, job.plan.repository, tree);
      runner.ledger.noteFile(written ?? file, written !== undefined);
    },
    async run(line, block) {
      if (!line.skip) await prepareFor(line);
      const outcome = await runLine(line, block);
      return !trials && run.options.stopOnFirstFail ? await settledAtOnce(job, steps, outcome) : outcome;
    },
  });
  return await blameDeadServers(outcomes, runner);
}

/** To stop at the first failure, a line that looks like one is settled before the next runs. */
async function settledAtOnce(job: Replay, steps: readonly Step[], outcome: Outcome): Promise<Outcome> {
  const [settled] = await afterExperiments([outcome], steps, replayerOf(job));
  job.run.noteStatus(settled.verdict.status);
  return settled;
}

async function enter(
  session: Session,
  { plan, document, base, run }: Replay,
  tree: string,
  trials?: Trials,
  services?: Services,
): Promise<LineRunner> {
  const { env, fixtures } = plan.repository.config.examples;
  const { secrets } = run.options;
  const variables = Object.fromEntries(
    Object.entries({ ...env, ...run.options.env }).filter(([name]) => !(name in secrets)),
  );
  const stays = base.staysInFolder && document.installs.some((install) => install.cmd === base.install?.cmd);
  const own = quote(`${session.folders.work}/my-project`);
  const builtIn = new Set(base.programs.filter((path) => path.includes("/")).map(posix.dirname));
  const network = run.hasNetwork("example");
  await arrange(
    session,
    [
      failFastOffline(network),
      ...exports(variables),
      // Docs that build a program and then call it by name leave it to the reader to put it on PATH.
      ...[...builtIn].map((folder) => `export PATH="$PATH":${quote(folder)}`),
      stays
        ? ":"
        : document.startsEmpty
        ? `mkdir -p ${own} && cd ${own}`
        : `cd ${quote(posix.join(tree, document.folder))} || cd ${quote(tree)}`,
    ].join("\n"),
  );
  for (const { path, contents } of fixtures) await writeFile(session, path, contents);
  const installed = base.programs.map((path) => posix.basename(path));
  const setting: Setting = {
    plan,
    document,
    install: base.state,
    startedFrom: base.install,
    installed,
    binaries: new Set([...plan.binaries, ...installed]),
    network,
  };
  const setByInstall = base.install?.lines.flatMap(({ command }) => command.defines) ?? [];
  return new LineRunner(new SessionObserver(session, setting, services), setting, [
    ...Object.keys(variables),
    ...Object.keys(secrets),
    ...setByInstall,
  ], trials);
}

/** A server's death is its own line's fault, and the lines that then found nobody there are not at fault too. */
async function blameDeadServers(outcomes: Outcome[], runner: LineRunner): Promise<Outcome[]> {
  const dead = new Map((await runner.deadServers()).map((job) => [job.line, job]));
  return await Promise.all(outcomes.map(async (outcome): Promise<Outcome> => {
    const job = dead.get(outcome.line.command.line);
    if (job && outcome.verdict.status === "PASS" && !outcome.line.language) {
      const verdict = await runner.judgeEnd(outcome, job);
      return {
        ...outcome,
        verdict: verdict.reason === "exit-code"
          ? { ...verdict, reason: "server-died", detail: `it stopped: ${verdict.detail}`, output: job.log }
          : { ...verdict, output: job.log },
      };
    }
    const knocked = outcome.verdict.reason === "server-died" &&
      [...dead.keys()].findLast((line) => line < outcome.line.command.line);
    if (!knocked) return outcome;
    return {
      ...outcome,
      verdict: {
        status: "SKIP",
        reason: "depends-on-failed",
        detail: `it needs the server of line ${knocked}, which stopped`,
      },
    };
  }));
}
