import FUNCTIONS from "./guest/supervisor.sh" with { type: "text" };

/**
 * The sandbox's main process: it runs each order that it is sent, whose size comes first so that bash need not read
 * it byte by byte. It never waits for documented code, so it always
 * sees its input close. The rest arrives over the stream, which keeps secrets out of every argument list.
 */
export const SUPERVISOR_COMMAND = [
  "bash",
  "--norc",
  "-c",
  'exec 2>/dev/null; while read -r size && read -r -N "$size" order; do eval "$order"; done',
];

/** The supervisor's ends of a line's pipes. The shell opens them through /proc, so none needs the disk. */
export const PIPES = { stdout: 4, stderr: 5, stdin: 6, script: 7 } as const;

/** A line's end is marked on its pipes by the byte 0x1e and this many digits, after which no pump waits for more. */
export const MARK_DIGITS = 12;

/** Pipes that have carried more are not passed on, so that every line has 32 KiB of the pump's quick mode. */
export const HANDED_ON_BYTES = 8 * 1024;
const TEXT_BYTES = 32 * 1024 + HANDED_ON_BYTES;

/**
 * When kibble is killed, Podman does not remove a container whose network others still share. So this one ends its processes
 * and waits for the others to go first.
 */
export const END_LAST = "trap 'kill -KILL -1; sleep 5' EXIT";

/** `privateProcesses` says that the process table holds nothing of the user's. */
export function supervisorScript(token: string, privateProcesses: boolean): string {
  const settings = { token, private: Number(privateProcesses), mark_digits: MARK_DIGITS, text_bytes: TEXT_BYTES };
  return [...Object.entries(settings).map((setting) => setting.join("=")), FUNCTIONS].join("\n");
}
