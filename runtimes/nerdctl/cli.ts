import type { Environment } from "../adapter.ts";
import { run, type RunOptions } from "../program.ts";

const CALL_TIMEOUT_MS = 300_000;

/** The sentence in nerdctl's last fatal log line, or nothing if it logged none. */
export function complaintIn(stderr: string): string {
  const quoted = stderr.split("\n").findLast((line) => line.includes("level=fatal"))?.match(/msg=(.*)/)?.[1] ?? "";
  return quoted.replace(/^"|"$/g, "").replaceAll("\\n", " ").replaceAll('\\"', '"');
}

export async function nerdctl(args: readonly string[], env: Environment, options: RunOptions = {}): Promise<string> {
  const signal = options.signal ?? AbortSignal.timeout(CALL_TIMEOUT_MS);
  const { code, stdout, stderr } = await run(["nerdctl", ...args], env, { signal });
  if (code === 0) return stdout;
  throw new Error(signal.aborted ? "nerdctl did not answer in time" : complaintIn(stderr) || stderr.slice(-500));
}

/** A listing, which nerdctl prints as one JSON object a line. */
export async function listing<T>(args: readonly string[], env: Environment, options?: RunOptions): Promise<T[]> {
  const lines = (await nerdctl([...args, "--format", "{{json .}}"], env, options)).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
