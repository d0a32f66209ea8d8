import type { Folders, Image } from "../../runtimes/runtime.ts";
import type { Evidence, Job } from "./evidence.ts";

/** The status of a line or script that ran out of time. */
export const TIMED_OUT = 124;

/** One persistent bash in one sandbox. A method throws a RuntimeError only when the sandbox itself is lost. */
export interface Session {
  readonly folders: Folders;
  /** Readies the sandbox for others to start beside it, and gives its name for that. */
  shareNetwork(): string | undefined;
  /** Runs a documented line. Whatever the line does, the next one can still run. */
  run(line: string, options: RunOptions): Promise<Evidence>;
  /**
   * Runs a script of kibble's own in a subshell, with the session's folder and variables, and changes neither.
   * It is bounded by the timeout (status 124) but not by the 32 KiB of a line: up to 8 MiB of each stream is kept.
   */
  ask(script: string, timeoutSeconds?: number): Promise<Answer>;
  /** Unpacks a tar into a folder, which is made if need be. */
  put(folder: string, tar: ReadableStream<Uint8Array>): Promise<void>;
  jobs(): Promise<Job[]>;
  /** As Ctrl-C would. The job is forgotten. */
  stopJob(id: number): Promise<void>;
  /**
   * Freezes the files and the shell's folder, variables, functions and aliases; `openSession` on the result resumes
   * there. Secrets are left out. `keepAs` is as for `Sandbox.snapshot`.
   */
  snapshot(keepAs?: string): Promise<Image>;
  /** Notes the state that `rewind` returns to. */
  mark(): Promise<void>;
  /** False once it is known that `rewind` would fail. */
  canRewind(): boolean;
  /**
   * Returns to the mark with a new shell, taking away the files that were added. False if something else has changed,
   * such as a file that was there, or if that cannot be told; the session is then fit only to be closed.
   */
  rewind(): Promise<boolean>;
  close(): Promise<void>;
}

export interface SessionOptions {
  readonly from: Image;
  readonly network: boolean;
  /** Exported in the shell, but never written to the sandbox's disk or to a snapshot. */
  readonly secrets: Readonly<Record<string, string>>;
  /** Removes the sandbox, so that what is pending throws. */
  readonly signal?: AbortSignal;
}

export interface RunOptions {
  readonly timeoutSeconds: number;
  /** Empty by default. */
  readonly stdin?: string;
  /** Run it under a pseudo-terminal. Its output all counts as stdout, and it cannot change the shell's state. */
  readonly terminal?: boolean;
  /** Under a terminal: each is typed when the program stops at its prompt. */
  readonly answers?: readonly { readonly prompt: string; readonly text: string }[];
  /** Run it in a new bash that this command starts. It cannot change the shell's state. */
  readonly under?: readonly string[];
  /**
   * When a line that is still running is left running:
   * - `never`: installs and builds, whose tools may open ports of their own.
   * - `on-port`: once it has listened on a new port for a moment. After a line ending in `&`, wait a bounded time
   *   for its port or its death.
   * - `always`: as `on-port`, but also after a short wait with no port. With `readyLog`, only once it has printed that.
   */
  readonly background: "never" | "on-port" | "always";
  readonly readyLog?: string;
}

export interface Answer {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}
