/** Programs of the host: engines' clients, bubblewrap, and the tools that copy and remove folders. */
import { delimiter, isAbsolute, join } from "node:path";
import type { Channel, Environment, Outcome } from "./adapter.ts";
import { ignore } from "./failure.ts";
import { boundedText } from "./streams.ts";

export interface RunOptions {
  readonly stdin?: ReadableStream<Uint8Array>;
  readonly signal?: AbortSignal;
  readonly cwd?: string;
}

/** Relative entries are passed over: they would find programs in the repository that is being checked. */
export function findProgram(name: string, env: Environment): string | undefined {
  const file = Deno.build.os === "windows" ? `${name}.exe` : name;
  const folders = (env.PATH ?? env.Path ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, file)).find((path) => statOf(path)?.isFile);
}

export function homeOf(env: Environment): string {
  return env.HOME || env.USERPROFILE || "/nonexistent";
}

export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** In a session of its own, so that a Ctrl-C reaches only kibble, which then cleans up in order. */
export function spawn(command: readonly string[], env: Environment, options: RunOptions = {}): Deno.ChildProcess {
  const [name, ...args] = command;
  const program = isAbsolute(name) ? name : findProgram(name, env);
  if (!program) throw new Error(`${name} is not on the PATH`);
  const { signal, cwd = "/" } = options;
  const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const detached = Deno.build.os !== "windows";
  return new Deno.Command(program, { args, env, clearEnv: true, cwd, signal, detached, ...pipes }).spawn();
}

export async function run(command: readonly string[], env: Environment, options: RunOptions = {}): Promise<Outcome> {
  return await outcomeOf(spawn(command, env, options), options.stdin);
}

export async function outcomeOf(child: Deno.ChildProcess, stdin?: ReadableStream<Uint8Array>): Promise<Outcome> {
  // A program that stops reading says why in its exit code.
  const fed = (stdin ?? ReadableStream.from<Uint8Array>([])).pipeTo(child.stdin).catch(ignore);
  const [{ code }, stdout, stderr] = await Promise.all([
    child.status,
    boundedText(child.stdout),
    boundedText(child.stderr),
    fed,
  ]);
  return { code, stdout, stderr };
}

/** The program's output, or an error that holds its complaint. */
export async function outputOf(command: readonly string[], env: Environment, options?: RunOptions): Promise<string> {
  const { code, stdout, stderr } = await run(command, env, options);
  if (code !== 0) throw new Error((stderr.trim() || stdout.trim()).slice(-1000) || `${command[0]} exited with ${code}`);
  return stdout;
}

/** The streams of a program that holds a sandbox. The sandbox's own errors go to stdout, so stderr is the holder's. */
export function channelOf(child: Deno.ChildProcess, complaintIn = (stderr: string) => stderr.trim()): Channel {
  const stderr = boundedText(child.stderr);
  const output = child.stdout.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      async flush() {
        const complaint = complaintIn(await stderr);
        if (!(await child.status).success && complaint) throw new Error(complaint);
      },
    }),
  );
  return { input: child.stdin, output };
}

/** Signals a child that may have ended already. */
export function signalChild(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch { /* It has ended. */ }
}
