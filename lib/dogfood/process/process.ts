import { spawn } from "cross-spawn";
import { once } from "node:events";
import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { clip } from "../../report/text.ts";
import { endTree } from "./tree.ts";
import type { Variables } from "../project.ts";
import { withScratch } from "../stored.ts";

interface Launch {
  readonly cwd?: string;
  readonly env: Variables;
  readonly input?: string;
  /** Ends the whole tree. What was printed until then is still returned. */
  readonly signal: AbortSignal;
  /** Spares what the program leaves running when it ends by itself, such as a server. */
  readonly spare?: boolean;
  /** Runs the words as one line of the system's shell. */
  readonly shell?: boolean;
}

export interface Exit {
  /** Null when a signal ended it. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

const MOST_BYTES = 8 << 20;
const WINDOWS = Deno.build.os === "windows";

export function findUsersProgram(name: string, env: Variables): string | undefined {
  const folders = /[\\/]/.test(name) ? [""] : (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean);
  const endings = WINDOWS ? [".exe", ".cmd", ""] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(existsSync);
}

/** The words that start a program of the user's. A relative path starts at the project's root. */
export function installed(
  { root, env }: { readonly root: string; readonly env: Variables },
  [name, ...args]: readonly string[],
  remedy: string,
): string[] {
  const path = findUsersProgram(/[\\/]/.test(name) ? resolve(root, name) : name, env);
  if (!path) throw new Error(`${name} is not installed, or not on PATH; ${remedy}`);
  return [path, ...args];
}

/** The words that start this kibble again, whether it is a binary, a bundle or a checkout. */
export function kibbleCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const main = fileURLToPath(Deno.mainModule);
  const config = main.endsWith(".ts") ? ["--config", join(dirname(main), "deno.json")] : ["--no-config"];
  return [Deno.execPath(), "run", "--quiet", "--allow-all", ...config, main];
}

/** Output goes to private files, since a pipe would stay open for as long as any descendant lives. */
export function runProgram([program, ...args]: readonly string[], launch: Launch): Promise<Exit> {
  return withScratch(async (scratch) => {
    const { cwd, env, input, signal, spare, shell } = launch;
    signal.throwIfAborted();
    const files = ["stdout", "stderr"].map((name) => openSync(join(scratch, name), "a+"));
    const child = spawn(program, args, {
      cwd,
      env,
      shell,
      detached: !WINDOWS,
      stdio: ["pipe", ...files],
    });
    const end = () => child.pid && endTree(child.pid);
    signal.addEventListener("abort", end);
    try {
      // A program need not read its input.
      child.stdin?.on("error", () => {}).end(input ?? "");
      const [code] = await once(child, "exit");
      if (!spare) end();
      const [stdout, stderr] = files.map(tailOf);
      return { code, stdout, stderr };
    } finally {
      signal.removeEventListener("abort", end);
      files.forEach((file) => closeSync(file));
    }
  });
}

function tailOf(file: number): string {
  const { size } = fstatSync(file);
  const bytes = new Uint8Array(Math.min(size, MOST_BYTES));
  readSync(file, bytes, 0, bytes.length, size - bytes.length);
  return new TextDecoder().decode(bytes);
}

/** How a program failed, with its last words. They are masked first, since clipping could halve a secret. */
export function complaintOf({ code, stdout, stderr }: Exit, mask = (text: string) => text): string {
  const last = mask(stderr.trim() || stdout.trim()).split("\n").at(-1)!;
  return `${code === null ? "was killed" : `exited ${code}`}${last && `: ${clip(last, 300)}`}`;
}

export function within(seconds: number, signal?: AbortSignal): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(Math.ceil(seconds * 1000)), ...signal ? [signal] : []]);
}
