import type { Block } from "../docs/document.ts";
import { isAlarm } from "../judge/result.ts";
import { Past } from "../judge/snippets/past.ts";
import { snippetCase, type SnippetLine } from "../judge/snippets/snippet_case.ts";
import type { Language } from "../plan/languages/language.ts";
import { languageNamed, ownModules } from "../plan/languages/mod.ts";
import type { PlannedLine } from "../plan/plan.ts";
import { archiveFiles } from "../repo/tar.ts";
import type { LibraryBase } from "./library.ts";
import type { LineRunner, Outcome } from "./lines.ts";
import { DRIVERS } from "./snippet_drivers.ts";

const ENDLESS_SECONDS = 4;
const LOOPBACK = /localhost|127\.0\.0\.1|0\.0\.0\.0|\s:\d{4}/;

/** Runs one session's snippets, each language's in an interpreter that keeps its names. */
export class SnippetRunner {
  readonly #pasts = new Map<string, Past>();
  readonly #furnished = new Set<string>();

  constructor(private readonly runner: LineRunner, private readonly base: LibraryBase) {}

  async run(line: PlannedLine, block: Block, timeoutSeconds: number): Promise<Outcome> {
    const language = languageNamed(line.language)!;
    const past = this.#pasts.get(language.toolchain) ?? new Past();
    this.#pasts.set(language.toolchain, past);
    if (line.skip) {
      const outcome = this.runner.skip(line, block, line.skip);
      past.note(line.run, block, outcome.verdict);
      return outcome;
    }
    const attempt = (prelude?: readonly string[]) => this.#attempt(line, block, past, timeoutSeconds, prelude);
    const first = await attempt();
    const { outcome: { verdict }, report, doubt } = first;
    // Earlier snippets may have left settings or data in its way, where a reader would have started afresh.
    const mayBeHindered = past.started && verdict.status !== "TIMEOUT" && verdict.reason !== "network" &&
      (verdict.status === "DRIFT" || report.error?.kind === "other" && verdict.status !== "PASS" ||
        report.error?.kind === "member" && isAlarm(verdict.status));
    const afresh = async (prelude: readonly string[]) => {
      const { report, outcome } = await attempt(prelude);
      const agrees = verdict.status !== "DRIFT" || outcome.verdict.detail === undefined;
      return report.end === "done" && outcome.verdict.status === "PASS" && agrees ? outcome : undefined;
    };
    const alone = mayBeHindered ? await afresh(past.preludeFor(report)) : undefined;
    const setUp = mayBeHindered && !alone && doubt && verdict.status === "SKIP" && past.setUpFor(line.run);
    const outcome = alone ?? (setUp && await afresh([...past.preludeFor(report), ...setUp]) || first.outcome);
    const isOffScript = outcome !== first.outcome ||
      report.end === "done" && verdict.status === "PASS" && verdict.detail;
    past.note(line.run, block, outcome.verdict, {
      ...first,
      worksAlone: alone !== undefined,
      doubt: doubt ?? (isOffScript ? { on: `data that was already not as line ${block.line} expects` } : undefined),
    });
    return outcome;
  }

  async #attempt(line: PlannedLine, block: Block, past: Past, timeoutSeconds: number, prelude?: readonly string[]) {
    const { setting } = this.runner;
    const language = languageNamed(line.language)!;
    const isEndless = line.timeoutSeconds === undefined && language.endless.test(line.run);
    const run = await DRIVERS[language.name].command({
      code: line.run,
      folder: await this.#folderFor(language),
      ownModules: ownModules(language, setting.plan.repository),
      seconds: isEndless ? Math.min(ENDLESS_SECONDS, timeoutSeconds) : timeoutSeconds,
      stdin: line.stdin,
      keepsServing: line.background === true ||
        setting.document.steps.some((step) =>
          step.lines.some(({ command, skip }) => command.line > block.endLine && !skip && LOOPBACK.test(command.text))
        ),
      prelude,
    });
    const installed = this.base.libraries?.includes(language.toolchain) ?? false;
    const sent: SnippetLine = { ...line, run, code: line.run, past, installed };
    // The driver keeps the time, so that it can still hand over the output.
    const ran = await this.runner.run(sent, block, timeoutSeconds + 15);
    const { evidence, ...known } = snippetCase({ line: sent, block, evidence: ran.evidence!, setting });
    return { ...known, outcome: { ...ran, line, evidence } };
  }

  async #folderFor({ name, toolchain }: Language): Promise<string> {
    const { session } = this.runner;
    const folder = `${session.folders.scratch}/snippets/${toolchain}`;
    if (!this.#furnished.has(folder)) {
      const files = Object.entries(DRIVERS[name].files).map(([path, contents]) => ({ path, contents }));
      await session.put(folder, archiveFiles(files));
      this.#furnished.add(folder);
    }
    return folder;
  }
}
