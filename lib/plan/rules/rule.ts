import type { Block } from "../../docs/document.ts";
import { remembered } from "../../remembered.ts";
import type { Command } from "../../shell/command.ts";
import type { Project } from "../project.ts";
import type { Skip } from "../reasons.ts";

/** A command where it stands. */
export interface Situation {
  readonly command: Command;
  readonly block: Block;
  /** All the commands of its block, itself included. */
  readonly siblings: readonly Command[];
  readonly project: Project;
  /** The page has no code outside its sections for developers, as with an app whose users all run it from a clone. */
  readonly isOnlySetUp?: boolean;
}

/** Says why a line should not run. When in doubt it says nothing: the container is disposable, and evidence is better. */
export type Rule = (situation: Situation) => Skip | undefined;

/** Works something out once per block, so that rules which look at a line's siblings stay linear. */
export function perBlock<Fact>(find: (situation: Situation) => Fact): (situation: Situation) => Fact {
  return remembered(find, ({ siblings }) => siblings);
}

/** A command without its quoted text, heredoc bodies and comments: the part that is shell syntax. */
export const bareText = remembered((command: Command): string => {
  const head = command.calls.some((call) => call.redirects.some((redirect) => redirect.direction === "heredoc"))
    ? command.text.replace(/(<<(?!<).*)\n[^]*/, "$1")
    : command.text;
  return head.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<=^|\s)#.*/g, (match) => match.startsWith("#") ? "" : "''");
});

/** One pattern, ignoring case, from several that are easier to read apart. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "i");
}
