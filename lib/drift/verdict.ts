import type { Refusal } from "../judge/rejection.ts";
import type { Cited } from "./citations/citation.ts";
import type { CommandNode } from "./tool.ts";

/** What became of one citation. */
export type Verdict = Settled | Gone;

interface About {
  readonly of: "flag" | "subcommand";
  readonly cited: Cited;
  /** The flag without its value, or the subcommand. */
  readonly name: string;
}

interface Settled extends About {
  readonly state: "ok" | "unverified";
}

export interface Gone extends About {
  readonly state: "gone";
  /** The command that lacks it. */
  readonly node: CommandNode;
  /** It was cited on no subcommand in particular. */
  readonly anywhere?: boolean;
  /** The parser's refusal. Without one, this is a typo that the program would pass over in silence. */
  readonly refusal?: Refusal;
  /** The flags that it is a typo of, where help lists none of them. */
  readonly unlisted?: readonly string[];
}

/** What judging needs to know beyond the citation itself. */
export interface Project {
  readonly tools: readonly CommandNode[];
  /** The name occurs in the project's code, so it may be a flag that help leaves out. */
  inSource(name: string): boolean;
  /** The flags that the project's code spells out, which a brief help screen may not list. */
  flagsInSource(): ReadonlySet<string>;
  /** The documents pass this flag to another program. */
  usedByOthers(flag: string): boolean;
  /** A configuration or source file that the document shows has this word, so it may define the subcommand. */
  definedIn(doc: string, word: string): boolean;
}
