/** What happened when a line ran. It holds observations only; `lib/judge` decides what they mean. */
export interface Evidence {
  /**
   * - `exited`: it ended by itself, by `exit` and `exec` too.
   * - `serving`: it is still running, and was moved to the background.
   * - `timeout`: it was stopped.
   * - `unparsed`: `bash -n` refused it, so it never ran; `stderr` says why.
   */
  readonly end: "exited" | "serving" | "timeout" | "unparsed";
  /** It was stopped early, as it only waited for files to change. */
  readonly wasWatching?: boolean;
  /** 0 when serving. */
  readonly code: number;
  /** Each keeps its first and last 32 KiB. What background jobs print is left out. */
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, as near to the order of writing as can be told. */
  readonly output: string;
  readonly truncated: boolean;
  readonly seconds: number;
  /** Commands that failed where the shell did not test them (its ERR trap), as `false` in `false; echo ok`. */
  readonly failures: readonly Failure[];
  /** Other statuses that were not 0: before `&&`, in a condition, or inside a function. Many are no failure. */
  readonly statuses: readonly Status[];
  /** The statuses of each pipeline in which a stage was not 0, in the order they ran. */
  readonly pipelines: readonly (readonly number[])[];
  /** Programs that bash looked for and did not find. */
  readonly notFound: readonly string[];
  /** TCP ports that began to listen during the line and still do. */
  readonly ports: readonly number[];
  /** The kernel killed a process of this line for want of memory. */
  readonly outOfMemory: boolean;
  /** The shell's folder after the line. */
  readonly cwd: string;
  /** Set when the line left something running, to ask `Session.jobs` about. */
  readonly job?: number;
}

export interface Failure {
  /** As bash prints it in BASH_COMMAND. */
  readonly command: string;
  readonly code: number;
}

export interface Status extends Failure {
  /** The function that it ran in. */
  readonly within?: string;
}

/** Something that an earlier line left running. */
export interface Job {
  readonly id: number;
  readonly running: boolean;
  /** Once it has ended, where the shell could tell. */
  readonly code?: number;
  /** The ports it listens on now. */
  readonly ports: readonly number[];
  /** Both streams, bounded as a line's are. */
  readonly log: string;
}

/** One system call of a traced line. */
export interface Access {
  readonly call: "connect" | "exec" | "open" | "stat" | "read";
  /** 0 if it worked. */
  readonly errno: number;
  /** An absolute path, or `host:port`. The only `read` is that of `stdin`. */
  readonly target: string;
}
