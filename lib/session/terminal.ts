import { type Runtime, RuntimeError, type Sandbox, type TerminalSize } from "../../runtimes/runtime.ts";
import type { SessionOptions } from "./session.ts";
import { resumeScript } from "./state.ts";
import { startUserBash } from "./user_bash.ts";
import { bash, word } from "./protocol/wire.ts";

/** The start-up script holds secrets, so it is typed in with the echo off. A NUL asks for it, and another confirms it. */
const BOOT = bash`modes=$(stty -g); stty raw -echo; printf '\0'
IFS= read -r script; stty "$modes"; printf '\0'
exec bash --rcfile <(eval "printf %s $script") -i`;

/** Starts an ordinary interactive bash on a terminal, in the state that a session's snapshot saved. */
export async function openTerminal(runtime: Runtime, options: SessionOptions, size: TerminalSize): Promise<Sandbox> {
  const sandbox = await startUserBash(runtime, options, BOOT, size);
  const script = `{ ${resumeScript(sandbox.folders, options.secrets)}\n} 2>/dev/null; export TERM=xterm-256color`;
  const reader = sandbox.output.getReader();
  const writer = sandbox.input.getWriter();
  let early: Uint8Array;
  try {
    await readPastNul(reader);
    await writer.write(new TextEncoder().encode(`${word(script)}\n`));
    early = await readPastNul(reader);
  } catch (cause) {
    await sandbox.remove();
    throw new RuntimeError("Cannot start bash on a terminal; check the engine with `kibble doctor`", { cause });
  }
  reader.releaseLock();
  writer.releaseLock();
  return {
    folders: sandbox.folders,
    input: sandbox.input,
    output: ReadableStream.from(async function* () {
      if (early.length > 0) yield early;
      yield* sandbox.output;
    }()),
    put: (folder, tar) => sandbox.put(folder, tar),
    ask: (command) => sandbox.ask(command),
    snapshot: (keepAs) => sandbox.snapshot(keepAs),
    remove: () => sandbox.remove(),
  };
}

/** Gives what came after the NUL in the same chunk. */
async function readPastNul(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<Uint8Array> {
  while (true) {
    const { value, done } = await reader.read();
    if (done) throw new Error("the sandbox ended");
    if (value.includes(0)) return value.subarray(value.indexOf(0) + 1);
  }
}
