import type { Block } from "../docs/document.ts";
import type { Case, Setting, Verdict } from "../judge/case.ts";
import { Ledger } from "../judge/ledger.ts";
import { judge } from "../judge/mod.ts";
import type { PlannedLine } from "../plan/plan.ts";
import type { Skip } from "../plan/reasons.ts";
import type { Command } from "../shell/command.ts";
import { parseCommand } from "../shell/parse.ts";
import type { Conditions, Observer } from "./observer.ts";
import { type Outcome, skippedOutcome } from "./outcome.ts";
import { FAILED_ONCE } from "../judge/revise.ts";

const SERVER_SECONDS = 45;
/** What still runs after this long under a terminal is waiting for a key. */
const TERMINAL_SECONDS = 10;

/** For each line that the judge wants to see again: its first outcome, and whether its repair has been seen to work. */
export type Trials = ReadonlyMap<Command, { readonly first: Outcome; readonly repairWorked?: boolean }>;

interface Attempt {
  readonly outcome: Outcome;
  keep(): Outcome;
}

/**
 * Runs one session's lines in order, carries out the experiments that the judge asks for, and remembers what came of
 * each line. A repeat needs a clean state, so it is left to the caller, who replays the page with `trials`. With
 * `trials` as "in place" it is made at once, which suits an install: that ends at its first failure anyway.
 */
export class LineRunner {
  readonly ledger: Ledger;
  /** A line passed although it could not fetch what it wanted, so the tool may have stored the lack. */
  #madeDoOffline = false;
  #printed: { block?: Block; output: string } = { output: "" };

  constructor(
    private readonly observer: Observer,
    readonly setting: Setting,
    variables: Iterable<string>,
    private readonly trials: Trials | "in place" = new Map(),
  ) {
    this.ledger = new Ledger(setting.binaries, variables);
  }

  skip(line: PlannedLine, block: Block | undefined, skip: Skip): Outcome {
    const outcome = skippedOutcome(line, block?.doc ?? this.setting.document.document.path, skip);
    this.ledger.note(line, block, outcome.verdict);
    return outcome;
  }

  async run(line: PlannedLine, block: Block | undefined, timeoutSeconds: number): Promise<Outcome> {
    if (line.skip) return this.skip(line, block, line.skip);
    return (await this.attempt(line, block, timeoutSeconds)).keep();
  }

  /** Later lines know nothing of an attempt unless it is kept. */
  async attempt(line: PlannedLine, block: Block | undefined, timeoutSeconds: number): Promise<Attempt> {
    const trial = this.trials === "in place" ? undefined : this.trials.get(line.command);
    const watch = trial && watchFor(line, trial.first.evidence?.job !== undefined);
    let found = await this.#try(line, block, { timeoutSeconds, watch, terminal: line.terminal }, trial?.repairWorked);
    let verdict = judge(found);
    if (verdict.wants?.kind === "server" || verdict.wants?.kind === "stop") {
      if (verdict.wants.kind === "stop") await this.observer.stopJob(verdict.wants.job);
      else await this.observer.awaitServer(Math.min(timeoutSeconds, SERVER_SECONDS));
      verdict = judge(found = await this.#try(line, block, { timeoutSeconds, watch }, trial?.repairWorked));
    }
    if (verdict.wants?.kind === "terminal") {
      const seconds = Math.min(timeoutSeconds, line.timeoutSeconds ?? (line.answers ? 4 : 1) * TERMINAL_SECONDS);
      const second = await this.#try(line, block, { timeoutSeconds: seconds, terminal: true, watch });
      if (!second.evidence.notFound.includes("script")) verdict = judge(found = second);
    }
    if (verdict.wants?.kind === "again" && this.trials === "in place") {
      const { repaired } = verdict.wants;
      const second = await this.#try(line, block, { timeoutSeconds, watch: watchFor(line, false) });
      const repairWorked = repaired !== undefined &&
        hasWorked(judge(await this.#try(withText(line, repaired), block, { timeoutSeconds })));
      verdict = afterRepeat(
        verdict,
        judge({ ...second, repeat: { ...second.repeat!, repairWorked } }),
        second.evidence,
      );
    }
    const doc = block?.doc ?? this.setting.document.document.path;
    const outcome = { line, doc, verdict, evidence: found.evidence, absent: found.absent };
    const keep = () => {
      this.#madeDoOffline ||= found.reachedOut === true && verdict.status === "PASS";
      this.#printed = { block, output: found.blockOutput.slice(-65536) };
      this.ledger.note(line, block, verdict, found.absent);
      return outcome;
    };
    return { outcome, keep };
  }

  /** The servers that have stopped with an error, by the line that started each. */
  async deadServers(): Promise<Case["jobs"]> {
    // A status above 128 is a signal, as from the documented `kill`.
    return (await this.observer.jobs()).filter(({ running, code = 0 }) => !running && code > 0 && code < 128);
  }

  /** Judges a line again by how the job that it started came to an end. */
  async judgeEnd({ line, evidence }: Outcome, { code = 1, log }: Case["jobs"][number]): Promise<Verdict> {
    const isRepeat = this.trials !== "in place" && this.trials.has(line.command);
    return judge({
      line,
      evidence: { ...evidence!, end: "exited", code, stdout: "", stderr: log, output: log },
      setting: this.setting,
      ledger: this.ledger,
      ...await this.observer.lookFor(line, this.ledger.made),
      jobs: (await this.observer.jobs()).filter((job) => job.line < line.command.line),
      hadTerminal: false,
      blockOutput: log,
      repeat: isRepeat ? { refused: false, unrouted: false } : undefined,
    });
  }

  async #try(
    line: PlannedLine,
    block: Block | undefined,
    conditions: Omit<Conditions, "made">,
    repairWorked?: boolean,
  ): Promise<Case> {
    const { watched, ...seen } = await this.observer.observe(line, { ...conditions, made: this.ledger.made });
    return {
      ...seen,
      line,
      block,
      setting: this.setting,
      ledger: this.ledger,
      reachedOut: seen.reachedOut || this.#madeDoOffline,
      hadTerminal: conditions.terminal ?? false,
      blockOutput: (block && this.#printed.block === block ? this.#printed.output : "") + seen.evidence.output,
      repeat: watched && { ...watched, repairWorked },
    };
  }
}

/** The tracer ends with the line, and takes with it whatever the line left running or set in the shell. */
function watchFor({ language, command }: PlannedLine, leavesJob: boolean): Conditions["watch"] {
  const setsState = command.defines.some((name) => !command.forOneCall?.includes(name)) ||
    command.calls.some(({ program }) => /^(?:cd|source|\.)$/.test(program));
  return language || leavesJob || setsState ? "counters" : "tracer";
}

export function withText(line: PlannedLine, text: string): PlannedLine {
  return {
    ...line,
    run: text,
    command: { ...line.command, ...parseCommand(text, line.command.line), shown: undefined },
  };
}

export function hasWorked({ status }: Verdict): boolean {
  return status === "PASS" || status === "DRIFT";
}

/** What two runs of a line add up to. One that failed only once is left a SUSPECT. */
export function afterRepeat(first: Verdict, second: Verdict, evidence: Outcome["evidence"]): Verdict {
  const isInconclusive = second.wants?.kind === "again" || evidence?.end === "timeout";
  if (first.status !== "SUSPECT") return isInconclusive ? first : second;
  if (hasWorked(second)) return { ...first, assumptions: [FAILED_ONCE] };
  return isInconclusive ? first : second;
}
