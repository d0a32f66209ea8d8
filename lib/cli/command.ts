import type { Arguments, Flag, FlagGroups } from "./flags/flag.ts";

/** Every command's file is loaded at start-up, so `run` imports what is heavy. It gives the exit code. */
export interface Command {
  readonly name: string;
  readonly help: string;
  /** As commander writes them: `[PATH...]` may be left out, `<REPORT...>` may not. */
  readonly operands?: string;
  /** Completions offer these for an operand, or else files. */
  readonly operandChoices?: readonly string[];
  /** By their heading in the help. */
  readonly flags: FlagGroups;
  run(args: Arguments): Promise<number>;
}

/** A flag of `kibble run` that makes it do something else than check once and report. */
export interface Mode {
  /** The mode is on when this flag's value is truthy. */
  readonly flag: Flag;
  /** Flags that mean something only in this mode. */
  readonly flags?: readonly Flag[];
  run(args: Arguments): Promise<number>;
}

export function pathsOf({ operands }: Arguments): readonly string[] {
  return operands.length > 0 ? operands : ["."];
}
