import { messageOf } from "../../runtimes/failure.ts";
import { COLOURED, PLAIN, type Screen } from "../report/paint.ts";
import { oneLine } from "../report/text.ts";

export type Stream = typeof Deno.stdout;

const encoder = new TextEncoder();

/** Resolves once all of it is written. A reader that has gone, as `head` does, is no error, and nor is a lost stderr. */
export async function write(stream: Stream, text: string): Promise<void> {
  let rest = encoder.encode(text);
  try {
    while (rest.length > 0) rest = rest.subarray(await stream.write(rest));
  } catch (error) {
    if (stream === Deno.stderr || error instanceof Deno.errors.BrokenPipe) return;
    throw new Error(`cannot write to standard output: ${fileError(error)}`, { cause: error });
  }
}

export function onGitHub(): boolean {
  return !["", "false"].includes(Deno.env.get("GITHUB_ACTIONS") ?? "");
}

/** Writes text for people. GitHub's runner obeys `::` at the start of a line and `##[` anywhere, so both are broken. */
export function print(stream: Stream, text: string): Promise<void> {
  return write(stream, onGitHub() ? text.replace(/^([^\S\n]*:)(?=:)/gm, "$1 ").replaceAll("##[", "## [") : text);
}

export function screenOf(stream: Stream): Screen {
  if (!stream.isTerminal()) return { paint: PLAIN };
  const plain = Deno.env.get("NO_COLOR") || Deno.env.get("TERM") === "dumb";
  return { paint: plain ? PLAIN : COLOURED, columns: Deno.consoleSize().columns || undefined };
}

/** What the system said about a file, without the call and the path that Deno appends. */
export function fileError(error: unknown): string {
  return messageOf(error).replace(/ \(os error \d+\).*/s, "").toLowerCase();
}

/** One line from kibble itself, on stderr. */
export function say(message: string): Promise<void> {
  return print(Deno.stderr, `kibble: ${oneLine(message)}\n`);
}
