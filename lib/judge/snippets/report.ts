import type { Evidence } from "../../session/evidence.ts";

/** Starts the last line of a snippet's stderr; the rest of that line is its SnippetReport, as JSON. */
export const REPORT_MARK = "kibble-snippet-report ";

/** What an interpreter observed of one snippet. Lines count from 1 within the snippet. */
export interface SnippetReport {
  /** `stopped`: it ran out of time. `absent`: the container has no such interpreter. `unbuilt`: it did not compile. */
  readonly end: "done" | "raised" | "serving" | "stopped" | "absent" | "unbuilt";
  readonly error?: Raised;
  /** What would go wrong in code that the run did not reach. */
  readonly latent?: Raised;
  /** Shown results that are not what the code gives. */
  readonly mismatches?: readonly Mismatch[];
  /** How many shown results it reached and compared. */
  readonly compared?: number;
  /** The names that it took from earlier snippets. */
  readonly uses?: readonly string[];
  /** Names that nothing defined, and that were taken to be the module or the project's export of that name. */
  readonly guessed?: readonly string[];
  /** Names that nothing defined, and that were taken from the standard library. */
  readonly standard?: readonly string[];
  /** The top-level statements that ran and gave names a value. */
  readonly bindings?: readonly Binding[];
  /** A compiled program that failed prints its usage, and succeeds, when given `--help`. */
  readonly hasHelp?: boolean;
  /** It calls nothing and imports nothing. */
  readonly inert?: boolean;
}

export interface Raised {
  /**
   * - `name`: `subject` is not defined.
   * - `module`: the module `subject` cannot be found or loaded.
   * - `export`: a module of the project's has no `subject`.
   * - `member`: one of the project's objects has no `subject`.
   * - `signature`: one of the project's functions does not take these arguments.
   * - `disabled`: the project counts on `subject`, which this machine does not have.
   * - `unused`: the compiler refuses a name that nothing uses.
   */
  readonly kind: "syntax" | "name" | "module" | "export" | "member" | "signature" | "disabled" | "unused" | "other";
  readonly type: string;
  readonly message: string;
  readonly line?: number;
  readonly subject?: string;
  /** What there is instead of `subject`. */
  readonly offered?: readonly string[];
  /** The project's source has `subject` elsewhere, so the object may only be of another kind than the docs meant. */
  readonly elsewhere?: boolean;
  /** A function that the snippet names in full is given, or asked for, the wrong number or type of values. */
  readonly badCallToProject?: boolean;
  /** The code does not parse, but would inside this, such as "a class". */
  readonly partOf?: string;
  /** The module is there, by the looser rules of a bundler. */
  readonly needsBundler?: boolean;
  /** A library raised it on purpose, to refuse some data or setting. Otherwise it is a crash, or a failed assertion. */
  readonly isRefusal?: boolean;
  /** It arose in code that the snippet called, rather than in the snippet. */
  readonly inside?: boolean;
}

export interface Mismatch {
  /** Of the code. */
  readonly line: number;
  readonly shownLine: number;
  readonly shown: string;
  readonly actual: string;
}

export interface Binding {
  readonly names: readonly string[];
  readonly source: string;
  /** An import, function or class, which holds no data. */
  readonly declaration: boolean;
}

/** Takes the report out of the evidence. A snippet that has none is known by its exit status alone. */
export function splitReport(whole: Evidence): { report: SnippetReport; evidence: Evidence } {
  const pattern = new RegExp(`\n?${REPORT_MARK}(.*)\n?`);
  const strip = (text: string) => text.replace(pattern, "");
  const evidence = { ...whole, stderr: strip(whole.stderr), output: strip(whole.output) };
  const ends = { serving: "serving", timeout: "stopped", unparsed: "raised", exited: whole.code ? "raised" : "done" };
  try {
    return { report: JSON.parse(whole.stderr.match(pattern)?.[1] ?? ""), evidence };
  } catch {
    return { report: { end: whole.code === 124 ? "stopped" : ends[whole.end] } as SnippetReport, evidence };
  }
}
