import type { Runtime } from "../../runtimes/runtime.ts";
import type { SessionOptions } from "./session.ts";
import { resumeScript } from "./state.ts";
import { startUserBash } from "./user_bash.ts";
import { bash, word } from "./protocol/wire.ts";

/** Closing the sandbox's input would end it before the commands had run, so this line stands for their end. */
const END = "\x04";

const BOOT = bash`trap exit TERM
exec 3<&0
{
  while IFS= read -r line && [[ $line != ${word(END)} ]]; do printf '%s\n' "$line"; done
  exec >&-; cat >/dev/null; kill $$
} <&3 | { bash 3<&-; kill $$; } &
wait`;

/** Gives what bash prints for piped commands, in the state that a session's snapshot saved. There is no terminal. */
export async function runPiped(
  runtime: Runtime,
  options: SessionOptions,
  commands: ReadableStream<Uint8Array>,
): Promise<ReadableStream<Uint8Array>> {
  const sandbox = await startUserBash(runtime, options, BOOT);
  const encode = (text: string) => new TextEncoder().encode(text);
  ReadableStream.from(async function* () {
    yield encode(`eval -- ${word(resumeScript(sandbox.folders, options.secrets))} </dev/null 2>/dev/null\n`);
    yield* commands.values({ preventCancel: true });
    yield encode(`\n${END}\n`);
  }()).pipeTo(sandbox.input, { preventClose: true, preventCancel: true }).catch(() => {});
  return sandbox.output;
}
