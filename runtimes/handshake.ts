/** Every main process starts behind a few lines of `sh`, so that "started" means the same on every runtime. */
import { Buffer } from "node:buffer";
import type { Box } from "./adapter.ts";
import type { TerminalSize } from "./runtime.ts";

// The `read` holds the command back until the folders are its user's to write.
const PROLOGUE = `exec 2>&1
command -v "$3" >/dev/null || { echo "$3 is not installed there"; exit 127; }
mkdir -p "$1" "$2" 2>/dev/null
[ -w "$1" ] && [ -w "$2" ] && folders=writable || folders=locked
echo "kibble-ready $folders $(id -u):$(id -g) \${HOME:-/}"
read -r _ && cd "$1" && shift 2 && exec "$@"`;

const GREETING = /^kibble-ready (writable|locked) (\d+:\d+) (.*)\n$/;
const LONGEST_COMPLAINT = 4096;

// An engine's own terminal outlives a client that is killed, and nerdctl has none without a console. `script` gives
// one inside instead, while the main process still watches a plain pipe.
const TERMINAL = `trap exit TERM
exec 3<&0
{ cat <&3; kill $$; } | {
  export TERM=xterm-256color SHELL=/bin/sh
  if [ "$(uname)" = Linux ]; then script -qc "$1" /dev/null; else script -q /dev/null sh -c "$1"; fi
  kill $$
} &
wait`;

export function withPrologue(folders: Box["folders"], command: readonly string[]): string[] {
  return ["/bin/sh", "-c", PROLOGUE, "kibble", folders.work, folders.scratch, ...command];
}

export function inTerminal(size: TerminalSize, command: readonly string[]): string[] {
  const words = command.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
  // A shell starts its background jobs deaf to Ctrl-C, and only `env` can undo that.
  const hearing = "$(env --default-signal true 2>/dev/null && echo env --default-signal)";
  return ["/bin/sh", "-c", TERMINAL, "kibble", `stty cols ${size.columns} rows ${size.rows}; exec ${hearing} ${words}`];
}

export interface Greeting {
  readonly foldersWritable: boolean;
  /** As `uid:gid`. */
  readonly user: string;
  readonly home: string;
}

/** Reads the prologue's line. Nothing follows it until it is answered, so none of the command's output is taken. */
export async function readGreeting(output: ReadableStream<Uint8Array>): Promise<Greeting> {
  let received = Buffer.alloc(0);
  for await (const chunk of output.values({ preventCancel: true })) {
    received = Buffer.concat([received, chunk]);
    const [, folders, user, home] = received.toString().match(GREETING) ?? [];
    if (user) return { foldersWritable: folders === "writable", user, home };
    if (received.length > LONGEST_COMPLAINT) break;
  }
  throw new Error(received.toString("utf8", 0, LONGEST_COMPLAINT).trim() || "it ended at once");
}
