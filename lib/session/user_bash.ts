import type { Runtime, Sandbox, TerminalSize } from "../../runtimes/runtime.ts";
import type { SessionOptions } from "./session.ts";

/** Starts a sandbox whose bash is the user's to drive. An interrupt removes it. */
export async function startUserBash(
  runtime: Runtime,
  { from, network, signal }: SessionOptions,
  boot: string,
  terminal?: TerminalSize,
): Promise<Sandbox> {
  const sandbox = await runtime.start({ from, network, terminal, command: ["bash", "--norc", "-c", boot] });
  const abort = () => void sandbox.remove();
  signal?.addEventListener("abort", abort, { once: true });
  if (signal?.aborted) abort();
  return sandbox;
}
