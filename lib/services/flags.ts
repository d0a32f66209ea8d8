/** Reads the flags of a documented container command. */
import { parseArgs } from "node:util";
import { neverGranted, unsupported } from "./spec.ts";

const DANGEROUS = /^(?:privileged|cap-add|device|gpus|pid|ipc|uts|userns|cgroupns|security-opt|volumes-from|sysctl)$/;

export interface Flags {
  has(name: string): boolean;
  all(name: string): string[];
  last(name: string): string | undefined;
  /** The words after the flags, or between them where flags may stand anywhere. */
  readonly rest: readonly string[];
}

/** `known` lists the flags as in "rm d,detach e,env=", where `=` marks one that takes a value. */
export function readFlags(words: readonly string[], known: string, where: "first" | "anywhere" = "first"): Flags {
  const options = Object.fromEntries(
    known.trim().split(/\s+/).map((flag) => {
      const [long, short] = flag.replace("=", "").split(",").reverse();
      return [long, { type: flag.endsWith("=") ? "string" : "boolean", ...short && { short } } as const];
    }),
  );
  const { tokens } = parseArgs({ args: [...words], options, strict: false, tokens: true });
  const operands = tokens.filter((token) => token.kind === "positional");
  const end = where === "first" ? operands[0]?.index ?? words.length : words.length;
  const rest = where === "first" ? words.slice(end) : operands.map(({ value }) => value);
  const given = tokens.filter((token) => token.kind === "option").filter(({ index }) => index < end);
  for (const { name, rawName } of given) {
    if (DANGEROUS.test(name)) neverGranted(rawName);
    if (!Object.hasOwn(options, name)) unsupported(`the flag ${rawName}`);
  }
  const all = (name: string) => given.filter((token) => token.name === name).map(({ value }) => value ?? "");
  return { has: (name) => all(name).length > 0, all, last: (name) => all(name).at(-1), rest };
}
