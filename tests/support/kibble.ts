import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Report } from "../../lib/judge/result.ts";
import { makeFolder } from "./repo.ts";

export const ROOT: string = resolve(import.meta.dirname!, "../..");

/** The real command line, run from source. */
export const KIBBLE: readonly string[] = [
  Deno.execPath(),
  ...["run", "--quiet", "--allow-all", "--config", join(ROOT, "deno.json"), join(ROOT, "main.ts")],
];

/** Added to the clean environment; `undefined` takes a variable out of it. */
export type Variables = Readonly<Record<string, string | undefined>>;

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: Variables;
}

export interface Outcome {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Standard output as `--json` prints it. Reading this throws if it is not JSON. */
  readonly report: Report;
}

const FROM_SET_UP = /^(CONTAINER_HOST|CONTAINERS_CONF|DOCKER_HOST|KIBBLE_(IMAGE_\w+|PULL|CA_CERT)|DENO_CERT)$/;

/** The engines and images of `scripts/env`, an empty home, and nothing else of the user's. */
export function cleanEnvironment(variables: Variables = {}): Record<string, string> {
  const host = Deno.env.toObject();
  const merged = {
    ...Object.fromEntries(Object.entries(host).filter(([name]) => FROM_SET_UP.test(name))),
    PATH: [dirname(Deno.execPath()), join(ROOT, ".tools/bin"), "/usr/sbin:/usr/bin:/sbin:/bin"].join(":"),
    HOME: makeFolder({}, "home"),
    DENO_DIR: host.DENO_DIR ?? join(host.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "deno"),
    DENO_NO_UPDATE_CHECK: "1",
    LANG: "C.UTF-8",
    ...variables,
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined));
}

export function runKibble(args: readonly string[], options: RunOptions = {}): Promise<Outcome> {
  return runProgram([...KIBBLE, ...args], options);
}

/** For tests that signal kibble or talk to it: all three streams are pipes. */
export function spawnKibble(args: readonly string[], options: RunOptions = {}): Deno.ChildProcess {
  return command([...KIBBLE, ...args], options, "piped").spawn();
}

/** Runs any program in the clean environment, with nothing on its standard input. */
export async function runProgram(words: readonly string[], options: RunOptions = {}): Promise<Outcome> {
  const done = await command(words, options, "null").output();
  const [stdout, stderr] = [done.stdout, done.stderr].map((bytes) => new TextDecoder().decode(bytes));
  return {
    code: done.code,
    stdout,
    stderr,
    get report(): Report {
      try {
        return JSON.parse(stdout);
      } catch (cause) {
        throw new Error(`No report on standard output (exit ${done.code}):\n${stdout}${stderr}`, { cause });
      }
    },
  };
}

function command([program, ...args]: readonly string[], options: RunOptions, stdin: "piped" | "null"): Deno.Command {
  const env = cleanEnvironment(options.env);
  return new Deno.Command(program, {
    args,
    cwd: options.cwd,
    env,
    clearEnv: true,
    stdin,
    stdout: "piped",
    stderr: "piped",
  });
}
