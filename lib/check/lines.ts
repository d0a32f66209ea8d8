import { setTimeout as sleep } from "node:timers/promises";
import type { Block } from "../docs/document.ts";
import type { Case, Setting, Verdict } from "../judge/case.ts";
import { Ledger } from "../judge/ledger.ts";
import { judgeLine } from "../judge/line.ts";
import { plain } from "../judge/output/plain.ts";
import { type Finding, isAlarm, type LineResult } from "../judge/result.ts";
import { judgeSnippet } from "../judge/snippets/mod.ts";
import type { PlannedLine, ShownFile } from "../plan/plan.ts";
import type { Skip } from "../plan/reasons.ts";
import type { Evidence } from "../session/evidence.ts";
import type { Session } from "../session/session.ts";
import { mentionedPaths, tidyPath } from "../shell/operands.ts";
import { quote } from "../shell/quote.ts";

const PASSING_OUTPUT_CHARS = 4096;
const EXPLAINING_LINES = 20;
const SERVER_SECONDS = 45;

/** A line with its verdict. */
export interface Outcome {
  readonly line: PlannedLine;
  readonly doc: string;
  readonly verdict: Verdict;
  readonly evidence?: Evidence;
}

/** Runs one session's lines in order, gathers what the judge needs, and remembers what came of each. */
export class LineRunner {
  readonly #ledger: Ledger;
  /** The line that started each job. */
  readonly #jobLines = new Map<number, number>();
  #unroutable = 0;
  /** A line passed although it could not fetch what it wanted, so the tool may have stored the lack. */
  #madeDoOffline = false;
  #printed: { block?: Block; output: string } = { output: "" };

  constructor(readonly session: Session, readonly setting: Setting, variables: Iterable<string>) {
    this.#ledger = new Ledger(setting.binaries, variables);
  }

  skip(line: PlannedLine, block: Block | undefined, skip: Skip): Outcome {
    const outcome = skippedOutcome(line, block?.doc ?? this.setting.document.document.path, skip);
    this.#ledger.note(line, block, outcome.verdict);
    return outcome;
  }

  async run(line: PlannedLine, block: Block | undefined, timeoutSeconds: number): Promise<Outcome> {
    if (line.skip) return this.skip(line, block, line.skip);
    let found = await this.#try(line, block, timeoutSeconds, false);
    let verdict = line.language ? judgeSnippet(found) : judgeLine(found);
    if (verdict.retry === "server") {
      await this.#awaitServer(Math.min(timeoutSeconds, SERVER_SECONDS));
      found = await this.#try(line, block, timeoutSeconds, false);
      verdict = judgeLine(found);
    }
    if (verdict.retry === "terminal") {
      // What still runs after this long under a terminal is waiting for a key.
      const second = await this.#try(line, block, Math.min(timeoutSeconds, line.timeoutSeconds ?? 10), true);
      if (!second.evidence.notFound.includes("script")) [found, verdict] = [second, judgeLine(second)];
    }
    this.#madeDoOffline ||= found.reachedOut === true && verdict.status === "PASS";
    this.#printed = { block, output: found.blockOutput.slice(-65536) };
    if (found.evidence.job !== undefined) this.#jobLines.set(found.evidence.job, line.command.line);
    this.#ledger.note(line, block, verdict, found.absent);
    return { line, doc: block?.doc ?? this.setting.document.document.path, verdict, evidence: found.evidence };
  }

  /** Writes a file that the document shows, never over one of the repository's. */
  async create(file: ShownFile, tree: string): Promise<void> {
    const path = pathWord(tidyPath(file.path));
    const known = await this.session.ask(
      `realpath -m --relative-to=${quote(tree)} -- ${path}; [ ! -e ${path} ] || head -c 65536 -- ${path}`,
    );
    const [relative, existing] = known.stdout.split(/\n(.*)/s);
    if (existing?.trim() === file.contents.trim()) return this.#ledger.noteFile(file.path, file.line, true);
    const isFree = !this.setting.plan.repository.files.has(relative) &&
      (file.part === "whole" || file.part === "addition" && !existing);
    const written = isFree && await writeFile(this.session, tidyPath(file.path), file.contents);
    this.#ledger.noteFile(file.path, file.line, written);
  }

  /** The servers that have stopped with an error, by the line that started each. */
  async deadServers(): Promise<Case["jobs"]> {
    // A status above 128 is a signal, as from the documented `kill`.
    return (await this.#jobs()).filter((job) =>
      !job.running && job.code !== undefined && job.code > 0 && job.code < 128
    );
  }

  /** Judges a line again by how the job that it started came to an end. */
  async judgeEnd({ line, evidence }: Outcome, { code = 1, log }: Case["jobs"][number]): Promise<Verdict> {
    return judgeLine({
      line,
      evidence: { ...evidence!, end: "exited", code, stdout: "", stderr: log, output: log },
      setting: this.setting,
      ledger: this.#ledger,
      ...await this.#lookFor(line),
      jobs: (await this.#jobs()).filter((job) => job.line < line.command.line),
      hadTerminal: false,
      blockOutput: log,
    });
  }

  async #try(line: PlannedLine, block: Block | undefined, timeoutSeconds: number, terminal: boolean): Promise<Case> {
    const evidence = await this.session.run(line.run, {
      timeoutSeconds,
      terminal,
      stdin: line.stdin,
      readyLog: line.readyLog,
      background: line.background ? "always" : this.setting.install === "installing" ? "never" : "on-port",
    });
    const isPlainPass = evidence.code === 0 && evidence.stderr === "" && evidence.failures.length === 0 &&
      evidence.pipelines.length + evidence.statuses.length === 0 && !line.command.shown && !line.outputBlock;
    return {
      line,
      block,
      evidence,
      setting: this.setting,
      ledger: this.#ledger,
      ...isPlainPass ? { absent: [] } : await this.#lookFor(line),
      jobs: isPlainPass ? [] : await this.#jobs(),
      reachedOut: !isPlainPass && !this.setting.network && (await this.#hasReachedOut() || this.#madeDoOffline),
      hadTerminal: terminal,
      blockOutput: (block && this.#printed.block === block ? this.#printed.output : "") + evidence.output,
    };
  }

  async #lookFor({ command }: PlannedLine): Promise<Pick<Case, "absent" | "empty">> {
    const paths = mentionedPaths(command).filter((path) => !path.includes("$") && !this.#ledger.made.has(path));
    if (paths.length === 0) return { absent: [] };
    const probes = paths.map((path) => {
      const word = pathWord(path);
      if (/[*?[]/.test(path)) return `compgen -G ${word} >/dev/null && echo there || echo missing`;
      return `if [ ! -e ${word} ]; then echo missing; elif [ -f ${word} -a ! -s ${word} ]; then echo empty; else echo there; fi`;
    });
    const states = (await this.session.ask(probes.join("\n"))).stdout.split("\n");
    const { files } = this.setting.plan.repository;
    const empty = paths.filter((path, index) => states[index] === "empty" && !files.has(path));
    return { absent: paths.filter((path, index) => states[index] === "missing" || empty.includes(path)), empty };
  }

  /** Since this was last asked. The kernel counts the packets for which it had no route. */
  async #hasReachedOut(): Promise<boolean> {
    const [names, values] = (await this.session.ask("grep ^Ip: /proc/net/snmp")).stdout.split("\n").map((row) =>
      row.split(" ")
    );
    const before = this.#unroutable;
    this.#unroutable = Number(values?.[names.indexOf("OutNoRoutes")] ?? 0);
    return this.#unroutable > before;
  }

  /** A reader waits for the server to say that it is ready. */
  async #awaitServer(seconds: number): Promise<void> {
    for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(200)) {
      const last = (await this.#jobs()).at(-1);
      if (!last?.running || last.ports.length > 0) return;
    }
  }

  async #jobs(): Promise<Case["jobs"]> {
    if (this.#jobLines.size === 0) return [];
    return (await this.session.jobs()).flatMap((job) =>
      this.#jobLines.has(job.id) ? { ...job, line: this.#jobLines.get(job.id)! } : []
    );
  }
}

/** A path as one shell word, with only its `~` expanded. */
function pathWord(path: string): string {
  return path === "~" || path.startsWith("~/") ? `"$HOME"${quote(path.slice(1))}` : quote(path);
}

export async function writeFile(session: Session, path: string, contents: string): Promise<boolean> {
  const word = pathWord(path);
  const script = `mkdir -p -- "$(dirname -- ${word})" && printf %s ${quote(contents)} > ${word}`;
  return (await session.ask(script)).code === 0;
}

export function skippedOutcome(line: PlannedLine, doc: string, skip: Skip): Outcome {
  return { line, doc, verdict: { status: "SKIP", ...skip } };
}

export function lineResult({ line: { command }, verdict, evidence }: Outcome): LineResult {
  return {
    line: command.line,
    endLine: command.endLine,
    cmd: command.text,
    status: verdict.status,
    reason: verdict.reason,
    detail: verdict.detail,
    compared: verdict.compared,
    ...(evidence && {
      code: evidence.code,
      output: verdict.status === "PASS" ? evidence.output.slice(0, PASSING_OUTPUT_CHARS) : evidence.output,
      seconds: Math.round(evidence.seconds * 1000) / 1000,
    }),
  };
}

export function findingsOf({ line: { command }, doc, verdict, evidence }: Outcome): Finding[] {
  const { status, reason, detail = "", fix, diff } = verdict;
  if (!isAlarm(status)) return [];
  const line = verdict.line ?? command.line;
  const said = verdict.output ?? (evidence?.stderr.trim() ? evidence.stderr : evidence?.output ?? "");
  return [{
    status,
    doc,
    line,
    endLine: Math.max(line, command.endLine),
    reason: reason ?? "exit-code",
    detail,
    cmd: command.text.split("\n").slice(line - command.line).join("\n") || command.text,
    code: evidence?.code,
    output: diff ? undefined : explanation(said),
    diff,
    fix,
  }];
}

/** Errors stand at the start of a usage screen and at the end of a build log. */
function explanation(output: string): string {
  const lines = plain(output).trimEnd().split("\n").map((line) => line.slice(0, 400));
  if (lines.length <= EXPLAINING_LINES) return lines.join("\n");
  return [...lines.slice(0, 6), `[${lines.length - EXPLAINING_LINES} more lines]`, ...lines.slice(6 - EXPLAINING_LINES)]
    .join("\n");
}
