/** A word of a document that may name a flag or a subcommand. */
export interface Cited {
  readonly doc: string;
  readonly line: number;
  readonly word: string;
  /** The command, span or row around it. */
  readonly text: string;
  /** It may well be another program's, a plugin's or another platform's, so only a plain typo is reported. */
  readonly doubtful: boolean;
}

/** A command line of one of the project's programs. */
export interface Invocation {
  /** Absent when the line starts at the subcommand, as in "run `sum --abs`". */
  readonly program?: string;
  readonly words: readonly Cited[];
  /** It comes from shown output, where a line that starts with the program's name may be a sentence. */
  readonly shown?: boolean;
}

/** The entries of one table, list or pasted help screen. Whose they are shows in how many of them a program has. */
export interface Listing {
  readonly of: "flags" | "subcommands";
  readonly entries: readonly Cited[];
  /** Text that may name the command they belong to, nearest first: a usage line, headings. */
  readonly titles: readonly string[];
}

/** A flag on its own in prose. */
export interface Mention extends Cited {
  readonly titles: readonly string[];
}

export interface Citations {
  readonly invocations: readonly Invocation[];
  readonly listings: readonly Listing[];
  readonly mentions: readonly Mention[];
}

export function joinCitations(parts: readonly Partial<Citations>[]): Citations {
  return {
    invocations: parts.flatMap((part) => part.invocations ?? []),
    listings: parts.flatMap((part) => part.listings ?? []),
    mentions: parts.flatMap((part) => part.mentions ?? []),
  };
}
