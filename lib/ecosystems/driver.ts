import { REPORT_MARK, type SnippetReport } from "../judge/snippets/report.ts";
import type { Repository } from "../repo/repository.ts";
import { quote } from "../shell/quote.ts";

/** One snippet to run. */
export interface Request {
  readonly code: string;
  /** Holds the driver's files and its state. */
  readonly folder: string;
  readonly ownModules: readonly string[];
  readonly seconds: number;
  readonly stdin?: string;
  /** A later line may want the server that it starts. */
  readonly keepsServing: boolean;
  /** Code to run first, in silence. */
  readonly prelude: readonly string[];
  /** Run it in an interpreter and a folder of its own. */
  readonly alone: boolean;
}

/** How one toolchain's snippets are run, and how the project's package is brought within their reach. */
export interface Driver {
  /** Put into the driver's folder before the first snippet. */
  readonly files: Readonly<Record<string, string>>;
  /** The shell line that runs a snippet. */
  command(request: Request): string | Promise<string>;
  /** Shell lines for the end of the install. They leave the shell in any folder, and must not fail. */
  provide(library: Library): string;
  /** Programs of shell lines that need the library as snippets do. */
  readonly programs?: RegExp;
}

export interface Library {
  readonly repository: Repository;
  /** The repository's root in the sandbox. */
  readonly tree: string;
  /** The folder of the package that the document is about, and its published name. */
  readonly checkout: string;
  readonly name?: string;
  /** The reader's own project, which holds the documented install if `installed`. */
  readonly project: string;
  readonly installed: boolean;
  /** What that install names, if `installed`. */
  readonly modules: readonly string[];
  /** The session's folder for kibble's own files. */
  readonly scratch: string;
  /** The session starts in a clone or a build, which therefore shadows nothing. */
  readonly built: boolean;
  readonly ownModules: readonly string[];
  /** The text of the README's blocks and the document's. */
  readonly blocks: readonly string[];
  /** The commands that the project's install made. */
  readonly programs: readonly string[];
  /** The checkout is to be used as it would be published. */
  readonly isPackaged: boolean;
  /** There are snippets, so that a package which no install provides is worth building. */
  readonly wanted: boolean;
  /** The code of the repository's snippets in this toolchain. */
  readonly snippets: readonly string[];
  /** The languages of this document's snippets. */
  readonly languages: readonly string[];
}

export const WARNING_MARK = "kibble-warning ";

/** The line with which a script from `provide` adds a warning to the report. */
export function warning(text: string): string {
  return `echo ${quote(WARNING_MARK + text)}`;
}

export function reporting(report: SnippetReport): string {
  return `printf '\\n%s\\n' ${quote(REPORT_MARK + JSON.stringify(report))} >&2`;
}

/** The shell line that has `kernel`, under the first of `programs` that there is, run a request. */
export function askKernel(request: Request, kernel: string, programs: readonly string[], more: object = {}): string {
  const { folder, seconds, alone } = request;
  const state = `${folder}/${alone ? "kernel-alone" : "kernel"}`;
  const words = ["bash", `${folder}/client.sh`, state, String(Math.ceil(seconds)), `${folder}/${kernel}`, ...programs];
  return `printf %s ${quote(JSON.stringify({ ...request, ...more }))} | ${words.map(quote).join(" ")}`;
}

/** The shell line that has a new interpreter run `script` on a request. The script prints the report itself. */
export function runScript(request: Request, interpreter: string, script: string): string {
  const file = quote(`${request.folder}/request.json`);
  const lines = [
    `type -P ${interpreter} > /dev/null || { ${reporting({ end: "absent" })}; exit 127; }`,
    `printf %s ${quote(JSON.stringify({ ...request, mark: REPORT_MARK }))} > ${file}`,
    `exec timeout --foreground -k 1 ${Math.ceil(request.seconds)} ${interpreter} ${
      quote(`${request.folder}/${script}`)
    } ${file}`,
  ];
  return `bash -c ${quote(lines.join("\n"))}`;
}

const HELP_SECONDS = 3;

/** Writes a program, builds it and runs it. `build` leaves the executable at `$program`. */
export function buildAndRun(request: Request, compiler: string, build: string): string {
  const script = [
    `type -P ${compiler} > /dev/null || { ${reporting({ end: "absent" })}; exit 127; }`,
    `program=${quote(`${request.folder}/program`)}-$$`,
    `( ${build} ) >&2 < /dev/null || { ${reporting({ end: "unbuilt" })}; exit 1; }`,
    `timeout --foreground -k 1 ${Math.ceil(request.seconds)} "$program" && exit || code=$?`,
    // An argument parser reads the command line where no snippet shows it, and refuses an empty one.
    `((code < 124 || code == 255)) && (cd "$(mktemp -d)" && timeout -k 1 ${HELP_SECONDS} "$program" --help 2>&1 </dev/null) >"$program.help" &&`,
    `grep -qi 'usage\\|options' "$program.help" && ${reporting({ end: "raised", hasHelp: true })}`,
    "exit $code",
  ];
  return `bash -c ${quote(script.join("\n"))}`;
}
