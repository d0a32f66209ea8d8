/** What a program did when it was tried. */
export interface Reply {
  readonly code: number;
  /** Both streams, without colours. */
  readonly output: string;
}

/** Runs a program with empty input in an empty folder. Nothing comes back if it had to be stopped, or never ran. */
export type Probe = (argv: readonly string[]) => Promise<Reply | undefined>;

/** Stands in for an argument: it is a number, a word, and the name of an empty file in the probe's folder. */
export const FILLER = "1";
