import { type Report, REPORT_MARK } from "../judge/snippets/report.ts";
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
  readonly programs: RegExp;
}

export interface Library {
  /** The repository's root in the sandbox. */
  readonly tree: string;
  /** The folder of the package that the document is about, and its published name. */
  readonly checkout: string;
  readonly name?: string;
  /** The reader's own project, which holds the documented install if `installed`. */
  readonly project: string;
  readonly installed: boolean;
  /** The session starts in a clone or a build, which therefore shadows nothing. */
  readonly built: boolean;
  readonly ownModules: readonly string[];
  /** The commands that the project's install made. */
  readonly programs: readonly string[];
  /** There are snippets, so that a package which no install provides is worth building. */
  readonly wanted: boolean;
}

export function reporting(report: Report): string {
  return `printf '\\n%s\\n' ${quote(REPORT_MARK + JSON.stringify(report))} >&2`;
}

/**
 * Hands a request to an interpreter that stays between snippets, and starts one if need be. The folder and the
 * variables go through a pipe with each request, so that they are the shell's current ones and no secret is on disk.
 */
export const CLIENT = String.raw`state=$1 seconds=$2 kernel=$3 program=$(type -P "${"${@:4}"}" | head -n 1)
[ -n "$program" ] || { ${reporting({ end: "absent" })}; exit 127; }
alive() { [ -n "$pid" ] && read -r _ _ mode _ 2>/dev/null < "/proc/$pid/stat" && [ "$mode" != Z ]; }
stop() { kill -KILL -- "-$pid" 2>/dev/null; rm -f "$state/pid"; }
read -r pid running 2>/dev/null < "$state/pid"
if ! alive || [ "$running" != "$program" ]; then
  rm -rf "$state" && mkdir -p "$state" && mkfifo "$state/request" "$state/reply" || exit
  pid=$(setsid "$program" "$kernel" "$state" < /dev/null >> "$state/output" 2>&1 & echo $!)
  echo "$pid $program" > "$state/pid"
fi
: > "$state/output"
rm -f "$state/report"
exec 3<> "$state/reply"
{ cat; printf '\0%s\0' "$PWD"; env -0; } | timeout "$((seconds + 10))" dd status=none of="$state/request"
SECONDS=0
until read -r -t 0.2 -u 3 code || [ -n "$code" ] || ! alive || [ "$SECONDS" -gt "$seconds" ]; do :; done
if [ -z "$code" ] && alive; then code=124; stop; fi
[[ $state != *-alone ]] || stop
if [ "$(wc -c < "$state/output")" -gt 65536 ]; then head -c 40000 "$state/output"; tail -c 40000 "$state/output"
else cat "$state/output"; fi
[ ! -s "$state/report" ] || printf '\n%s%s\n' ${quote(REPORT_MARK)} "$(< "$state/report")" >&2
exit "${"${code:-1}"}"
`;

/** The shell line that has `kernel`, under the first of `programs` that there is, run a request. */
export function askKernel(request: Request, kernel: string, programs: readonly string[], more: object = {}): string {
  const { folder, seconds, alone } = request;
  const state = `${folder}/${alone ? "kernel-alone" : "kernel"}`;
  const words = ["bash", `${folder}/client.sh`, state, String(Math.ceil(seconds)), `${folder}/${kernel}`, ...programs];
  return `printf %s ${quote(JSON.stringify({ ...request, ...more }))} | ${words.map(quote).join(" ")}`;
}

/** Writes a program, builds it and runs it. `build` leaves the executable at `$program`. */
export function buildAndRun(request: Request, compiler: string, build: string): string {
  const script = [
    `type -P ${compiler} > /dev/null || { ${reporting({ end: "absent" })}; exit 127; }`,
    `program=${quote(`${request.folder}/program`)}-$$`,
    `( ${build} ) >&2 < /dev/null || { ${reporting({ end: "unbuilt" })}; exit 1; }`,
    `exec timeout --foreground -k 1 ${Math.ceil(request.seconds)} "$program"`,
  ];
  return `bash -c ${quote(script.join("\n"))}`;
}
