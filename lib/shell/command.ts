/** What a reader would type before pressing Enter for the last time: a line, or several that belong together. */
export interface Command {
  readonly line: number;
  readonly endLine: number;
  /** Without prompts, and otherwise exactly as written. */
  readonly text: string;
  readonly prompted: boolean;
  /** The comment lines just above it and the comment that ends it, without `#`. */
  readonly comment: string;
  /** The simple commands in it, in source order, however deeply nested. */
  readonly calls: readonly Call[];
  /** Variables that it reads with no default. */
  readonly reads: readonly string[];
  /** Variables and functions that it defines. */
  readonly defines: readonly string[];
  /** Those of them that it sets for one call only, as in `DEBUG=1 tool`. */
  readonly forOneCall?: readonly string[];
  /** It ends in `&`. */
  readonly background: boolean;
  /** Why bash would not take it. */
  readonly syntaxError?: string;
  /** What the document shows it printing. */
  readonly shown?: Shown;
  /** The comment lines straight after it, without `#`. They may be its output, or a remark on the next command. */
  readonly commentBelow?: Shown;
  /** Set when kibble is not sure that the author meant it to be typed. */
  readonly guess?: Guess;
}

/** A `likely` command is probably one. A `doubtful` one is run in case it is, and its failure says little. */
export interface Guess {
  readonly level: "likely" | "doubtful";
  /** What kibble took for granted, as a clause: "this unlabelled block holds commands". */
  readonly assumption: string;
}

export interface Shown {
  readonly line: number;
  readonly lines: readonly string[];
}

/** One program with its arguments. Wrappers such as `sudo`, `env` and `time` are looked through. */
export interface Call {
  /** "" for a bare assignment or redirection. */
  readonly program: string;
  readonly args: readonly Word[];
  /** The program's own word. */
  readonly name?: Word;
  readonly redirects: readonly Redirect[];
  /** The program that reads its output through a pipe. */
  readonly pipedTo?: string;
  /** It reads another program's output through a pipe. */
  readonly piped: boolean;
  /** Its status is a question, not a result: it is the condition of `if` or `while`, or stands before `||` or after `!`. */
  readonly tested: boolean;
  /** It stands before `&&`, where bash reports no failure of it. */
  readonly chained?: boolean;
  /** It is inside `$(...)` or `<(...)`. */
  readonly substituted: boolean;
}

export interface Word {
  /** As written. */
  readonly text: string;
  /** Without its quotes. Expansions stay as written. */
  readonly value: string;
  /** Where it starts in the command's text. */
  readonly offset: number;
  readonly line: number;
}

export interface Redirect {
  readonly direction: "in" | "out" | "heredoc";
  /** The file, or a heredoc's body. */
  readonly target: string;
}
