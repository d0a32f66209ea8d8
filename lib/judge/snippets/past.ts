import type { Block } from "../../docs/document.ts";
import { sameSection } from "../../plan/prose.ts";
import type { Verdict } from "../case.ts";
import type { Cause } from "../ledger.ts";
import { stringsIn } from "./excerpt.ts";
import type { Binding, SnippetReport } from "./report.ts";

/** How a name got its value. */
interface Origin extends Binding {
  readonly block: Block;
  readonly order: number;
  readonly needs: readonly Origin[];
  readonly fromProject: boolean;
  /** Why its value may not be the one that the document has in mind. */
  doubt?: Doubt;
}

export interface Doubt {
  /** A noun phrase: what it depends on. */
  readonly on: string;
  readonly cause?: Cause;
}

interface Ran {
  readonly report: SnippetReport;
  /** The doubt that it ran under. */
  readonly doubt?: Doubt;
  readonly fromProject: boolean;
  /** It worked only in an interpreter of its own. */
  readonly worksAlone: boolean;
}

/** What one interpreter's earlier snippets did and failed to do. It tells a snippet's own fault from an inherited one. */
export class Past {
  readonly #origins = new Map<string, Origin>();
  readonly #firstOrigins = new Map<string, Origin>();
  readonly #missed: (Cause & { readonly code: string; readonly detail?: string })[] = [];
  /** Snippets that worked with no data but their own, each after its prelude. */
  readonly #setUps: { readonly strings: ReadonlySet<string>; readonly sources: readonly string[] }[] = [];
  #bindings = 0;
  /** Whether any snippet has run. */
  started = false;
  /** Every snippet so far has worked, with no import supplied. */
  isWhole = true;

  note(code: string, block: Block, verdict: Verdict, ran?: Ran): void {
    const worked = verdict.status === "PASS" || verdict.status === "DRIFT" || ran?.report.end === "done";
    const cause = { line: block.line, failed: verdict.status !== "SKIP" || verdict.reason === "depends-on-failed" };
    const lacking = worked && ran?.report.end !== "raised" ? undefined : { on: `line ${block.line}`, cause };
    const doubt = ran?.doubt ?? lacking;
    this.isWhole &&= worked && !ran?.report.guessed?.length;
    if (!worked) this.#missed.push({ ...cause, code, detail: verdict.detail });
    // It may have changed, or failed to change, any data that it names.
    // One that had to be stopped took the interpreter, and all its data, with it.
    const touched = ran?.report.end === "stopped" ? this.#origins.values() : doubt ? this.#named(code) : [];
    for (const origin of touched) if (!origin.declaration) origin.doubt ??= doubt;
    if (!ran) return;
    this.started = true;
    if (ran.worksAlone || verdict.status === "PASS" && this.#dataIn(ran.report).length === 0) {
      this.#setUps.push({ strings: new Set(stringsIn(code)), sources: [...this.preludeFor(code), code] });
    }
    for (const binding of ran.report.bindings ?? []) {
      const origin = {
        ...binding,
        block,
        order: this.#bindings++,
        needs: this.#named(binding.source).filter((need) => need.block === block || this.#isUsed(need, ran.report)),
        fromProject: ran.fromProject,
        doubt: binding.declaration ? undefined : doubt,
      };
      for (const name of binding.names) {
        this.#origins.set(name, origin);
        if (!this.#firstOrigins.has(name)) this.#firstOrigins.set(name, origin);
      }
    }
  }

  /** Why the data that a snippet takes from earlier ones may not be what the document has in mind. */
  doubtAbout(report: SnippetReport, block: Block): Doubt | undefined {
    const data = this.#dataIn(report);
    const doubt = data.find((origin) => origin.doubt)?.doubt;
    // A tutorial is one program from top to bottom. In a reference, each section imagines data of its own.
    const isTutorial = this.#missed.every(({ failed }) => failed);
    const distant = !isTutorial && data.find((origin) => !sameSection(origin.block, block));
    return doubt ?? (distant ? { on: `what ${distant.names[0]} holds, from another section` } : undefined);
  }

  defined(name: string): boolean {
    return this.#origins.has(name);
  }

  reachesProject(names: readonly string[]): boolean {
    return names.some((name) => this.#origins.get(name)?.fromProject);
  }

  /** The earlier snippet that would have defined a name. */
  wouldDefine(name: string): Cause | undefined {
    const word = name.replace(/\W/g, "\\$&");
    const defines = new RegExp(
      String.raw`\b(?:import|def|class|function|const|let|var|as)\b[^=(\n]{0,200}\b${word}\b|^(?:>>> )?${word} ?=`,
      "m",
    );
    return this.#missed.findLast(({ code }) => defines.test(code));
  }

  failedWith(detail: string): Cause | undefined {
    return this.#missed.find((missed) => missed.failed && missed.detail === detail);
  }

  /** The statements that give a new interpreter the names which some code takes from earlier snippets. */
  preludeFor(code: string): string[] {
    const wanted = new Set(this.#named(code));
    for (const origin of wanted) origin.needs.forEach((need) => wanted.add(need));
    return [...wanted].sort((one, other) => one.order - other.order).map(({ source }) => source);
  }

  /** The statements that gave some code's names their first values, where an aside has since given them others. */
  firstMeaningsFor(code: string): string[] {
    return this.#named(code).flatMap((origin) =>
      origin.names.map((name) => this.#firstOrigins.get(name)!).filter((first) => first.source !== origin.source)
    ).map(({ source }) => source);
  }

  dataUsedBy(report: SnippetReport): string[] {
    return this.#dataIn(report).map(({ names }) => names[0]);
  }

  /** The earlier snippet most likely to make the data that some code speaks of: the one that shares most of its strings. */
  setUpFor(code: string): readonly string[] | undefined {
    const wanted = [...new Set(stringsIn(code))];
    const shared = this.#setUps.map(({ strings }) =>
      strings.has(wanted[0]) ? wanted.filter((text) => strings.has(text)).length : 0
    );
    const most = Math.max(1, ...shared);
    return this.#setUps[shared.indexOf(most)]?.sources;
  }

  #dataIn({ uses = [] }: SnippetReport): Origin[] {
    return uses.flatMap((name) => this.#origins.get(name) ?? []).filter((origin) => !origin.declaration);
  }

  #isUsed(origin: Origin, { uses = [] }: SnippetReport): boolean {
    return origin.declaration || origin.names.some((name) => uses.includes(name));
  }

  #named(code: string): Origin[] {
    const bare = code.replace(/"[^"\n]*"|'[^'\n]*'/g, "");
    return [...new Set(bare.match(/(?<![\w$.])[A-Za-z_$][\w$]*/g))].flatMap((name) => this.#origins.get(name) ?? []);
  }
}
