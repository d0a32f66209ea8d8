import type { Block } from "../../docs/document.ts";
import type { Verdict } from "../../judge/case.ts";
import { isAlarm } from "../../judge/result.ts";
import { isElided } from "../../judge/snippets/excerpt.ts";
import { Past } from "../../judge/snippets/past.ts";
import type { SnippetReport } from "../../judge/snippets/report.ts";
import { snippetCase, type SnippetLine } from "../../judge/snippets/snippet_case.ts";
import type { Language } from "../../ecosystems/language.ts";
import { languageNamed, ownModules } from "../../plan/languages/mod.ts";
import type { Snippet } from "../../plan/plan.ts";
import { archiveFiles } from "../../repo/archive/tar.ts";
import type { LibraryBase } from "../install/library.ts";
import type { LineRunner } from "../lines.ts";
import type { Outcome } from "../outcome.ts";
import type { Request } from "../../ecosystems/driver.ts";
import { driverOf } from "../../ecosystems/toolkits.ts";
import type { Session } from "../../session/session.ts";
import { EarlierBlocks } from "./earlier_blocks.ts";

const ENDLESS_SECONDS = 4;
/** A loop with a way out may well take it. */
const BREAKING_SECONDS = 15;
/** Wrapped statements may block for ever, as on a channel. */
const WRAPPED_SECONDS = 10;
const LOOPBACK = /localhost|127\.0\.0\.1|0\.0\.0\.0|\s:\d{4}/;

const MOST_EARLIER_BLOCKS = 2;

type Attempt = Omit<ReturnType<typeof snippetCase>, "evidence"> & { readonly outcome: Outcome; keep(): Outcome };

/** Runs one session's snippets, each language's in an interpreter that keeps its names. */
export class SnippetRunner {
  /** The jobs that hold its interpreters. One that is lost is started again, with the names that a snippet needs. */
  readonly interpreters = new Set<number>();
  readonly #hiddenSetUps = new Set<string>();
  readonly #earlier = new EarlierBlocks();
  readonly #provided = new Set<string>();

  constructor(
    private readonly runner: LineRunner,
    private readonly session: Session,
    private readonly base: LibraryBase,
  ) {}

  async run(line: Snippet, block: Block, timeoutSeconds: number): Promise<Outcome> {
    const language = languageNamed(line.language)!;
    const past = this.runner.ledger.pastOf(language.toolchain);
    if (line.skip) {
      const outcome = this.runner.skip(line, block, line.skip);
      past.note(line.run, block, outcome.verdict);
      if (line.skip.reason === "fragment" && !isElided(line.run)) this.#earlier.note(line);
      return outcome;
    }
    const attempt = (prelude: readonly string[], alone: boolean) => {
      // An attempt with a prelude is in a new interpreter.
      const hidden = (block.directives.setUp ?? []).filter((code) =>
        alone || prelude.length > 0 || !this.#hiddenSetUps.has(code)
      );
      hidden.forEach((code) => this.#hiddenSetUps.add(code));
      return this.#attempt(line, block, past, timeoutSeconds, { prelude: [...hidden, ...prelude], alone });
    };
    const prelude = past.preludeFor(line.run);
    let first = await attempt([], false);
    // The interpreter that had these names was stopped, or has become a server.
    const { error, guessed = [], standard = [] } = first.report;
    const unknown = [...guessed, ...standard, ...error?.kind === "name" && error.subject ? [error.subject] : []];
    if (unknown.some((name) => past.defined(name))) first = await attempt(prelude, false);
    if (language.compilerErrors && line.assumptions) {
      first = await this.#withEarlier(line, block, past, timeoutSeconds, first);
    } else if (language.compilerErrors && first.outcome.verdict.status === "PASS") this.#earlier.noteImports(line);

    // Earlier snippets may have left settings or data in its way, where a reader would have started afresh.
    const { outcome: { verdict }, report, doubt } = first;
    const afresh = async (setUp: readonly string[]) => {
      const retry = await attempt([...prelude, ...setUp], true);
      const { report, outcome } = retry;
      const agrees = verdict.status !== "DRIFT" || outcome.verdict.compared !== false;
      return report.end === "done" && outcome.verdict.status === "PASS" && agrees ? retry : undefined;
    };
    const retries = past.started && mayBeHindered(verdict, report);
    const firstMeanings = past.firstMeaningsFor(line.run);
    const alone = retries
      ? await afresh([]) ?? (firstMeanings.length > 0 ? await afresh(firstMeanings) : undefined)
      : undefined;
    const setUp = retries && !alone && doubt && verdict.status === "SKIP" && past.setUpFor(line.run);
    const { outcome, keep } = alone ?? (setUp && await afresh(setUp) || first);
    keep();

    const isOffScript = outcome !== first.outcome ||
      report.end === "done" && verdict.status === "PASS" && verdict.detail;
    past.note(line.run, block, outcome.verdict, {
      ...first,
      worksAlone: alone !== undefined,
      doubt: doubt ?? (isOffScript ? { on: `data that was already not as line ${block.line} expects` } : undefined),
    });
    return outcome;
  }

  /** Only a pass counts, since kibble has chosen what goes before it. */
  async #withEarlier(
    line: Snippet,
    block: Block,
    past: Past,
    timeoutSeconds: number,
    first: Attempt,
  ): Promise<Attempt> {
    let [longer, last] = [line, first];
    for (let added = 0; added < MOST_EARLIER_BLOCKS && last.outcome.verdict.status === "SKIP"; added++) {
      const { kind, subject = "" } = last.report.error ?? {};
      if (kind !== "name" && kind !== "export") break;
      // An import gives a type or a function, and never the reader's variable.
      const next = this.#earlier.before(longer, subject) ??
        (kind === "export" || /^[A-Z]/.test(subject) ? this.#earlier.afterImports(longer) : undefined);
      if (!next) break;
      last = await this.#attempt(longer = next, block, past, timeoutSeconds, { prelude: [], alone: false });
    }
    if (last.outcome.verdict.status !== "PASS") return first;
    this.#earlier.note(line, longer.run);
    return { ...last, outcome: { ...last.outcome, line } };
  }

  async #attempt(
    line: Snippet,
    block: Block,
    past: Past,
    timeoutSeconds: number,
    how: Pick<Request, "prelude" | "alone">,
  ): Promise<Attempt> {
    const { setting } = this.runner;
    const language = languageNamed(line.language)!;
    const run = await driverOf(language).command({
      code: line.run,
      folder: await this.#folderFor(language),
      ownModules: ownModules(language, setting.plan.repository),
      seconds: Math.min(timeoutSeconds, mostSecondsFor(line, language)),
      stdin: line.stdin,
      keepsServing: line.background === true ||
        setting.document.steps.some((step) =>
          step.lines.some(({ command, skip }) => command.line > block.endLine && !skip && LOOPBACK.test(command.text))
        ),
      ...how,
    });
    const installed = this.base.libraries?.includes(language.toolchain) ?? false;
    const sent: SnippetLine = { ...line, run, code: line.run, past, installed };
    // The driver keeps the time, so that it can still hand over the output.
    const { outcome: ran, keep } = await this.runner.attempt(sent, block, timeoutSeconds + 15);
    if (ran.evidence!.job !== undefined) this.interpreters.add(ran.evidence!.job);
    const { evidence, ...known } = snippetCase({ line: sent, block, evidence: ran.evidence!, setting });
    return { ...known, keep, outcome: { ...ran, line, evidence, reachedProject: known.fromProject } };
  }

  async #folderFor(language: Language): Promise<string> {
    const { session } = this;
    const folder = `${session.folders.scratch}/snippets/${language.toolchain}`;
    if (!this.#provided.has(folder)) {
      const files = Object.entries(driverOf(language).files).map(([path, contents]) => ({ path, contents }));
      await session.put(folder, archiveFiles(files));
      this.#provided.add(folder);
    }
    return folder;
  }
}

/** Code that may never end gets less time than other lines, unless the maintainer has set a limit. */
function mostSecondsFor({ run, timeoutSeconds, assumptions }: Snippet, language: Language): number {
  if (timeoutSeconds === undefined && language.endless.test(run)) {
    return /\bbreak\b/.test(run) ? BREAKING_SECONDS : ENDLESS_SECONDS;
  }
  return assumptions && !timeoutSeconds ? WRAPPED_SECONDS : Infinity;
}

/** A compiled program shares nothing with earlier ones, and so has no report. */
function mayBeHindered({ status, reason }: Verdict, { error, uses }: SnippetReport): boolean {
  if (!uses || status === "PASS" || reason === "network") return false;
  return reason === "stale-output" && status === "DRIFT" || error?.kind === "other" ||
    error?.kind === "member" && isAlarm(status);
}
