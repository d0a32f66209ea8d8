/** Asks all the ecosystems at once what a line is doing. */
import { posix } from "node:path";
import type { Call } from "../shell/command.ts";
import type { Role } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./mod.ts";

const TAKES_VALUE = /^(?:-p|--(?:from|with[\w-]*|spec|python|project|package|directory|extra|group))$/;

const patterns = new Map<Role, RegExp>();

/** The words at the start of a phrase that have this role. */
function match(role: Role, phrase: string): string | undefined {
  if (!patterns.has(role)) {
    const sources = ECOSYSTEMS.flatMap(({ roles }) => roles[role]?.source ?? []);
    patterns.set(role, new RegExp(`^(?:${sources.join("|")})(?= |$)`));
  }
  return phrase.match(patterns.get(role)!)?.[0];
}

function allWordsOf({ program, args }: Call): string[] {
  return [posix.basename(program), ...args.map(({ value }) => value)];
}

export function hasRole(role: Role, subject: Call | string): boolean {
  return match(role, typeof subject === "string" ? subject : allWordsOf(subject).join(" ")) !== undefined;
}

/** Where the program stands among a call's words: after its launcher and that launcher's flags, or else first. */
export function indexOfProgram(words: readonly string[]): number {
  const launcher = match("launcher", words.slice(0, 4).join(" "))?.split(" ").length;
  return launcher
    ? Math.max(
      0,
      words.findIndex((word, at) => at >= launcher && !word.startsWith("-") && !TAKES_VALUE.test(words[at - 1])),
    )
    : 0;
}

/** The program's name without its folder or version, looking through a launcher. */
export function programOf(call: Call): string {
  const words = allWordsOf(call);
  const word = words[indexOfProgram(words)];
  return programIn(word) ?? withoutTag(word);
}

/** A package without the `@version` after it. A scope's `@` stays. */
export function withoutTag(module: string): string {
  return module.replace(/(?<=.)@.*/, "");
}

/** The program in a file that a launcher is given. */
export function programIn(word: string): string | undefined {
  for (const ecosystem of ECOSYSTEMS) {
    const program = ecosystem.programIn?.(word);
    if (program) return program;
  }
}

/** The call as its program sees it, without the launcher. */
export function launched(call: Call): Call {
  return { ...call, program: programOf(call), args: call.args.slice(indexOfProgram(allWordsOf(call))) };
}
