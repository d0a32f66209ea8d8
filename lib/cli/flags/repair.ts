import { type Flag, oneOf, toggle } from "./flag.ts";

export const FIX: Flag<"lines" | "output" | undefined> = {
  name: "fix",
  help: "apply each repair that is certain and whose rerun passes; --fix=output also rewrites shown output",
  parse: (text) =>
    ({ true: "lines", output: "output", false: undefined } as const)[oneOf(["true", "false", "output"], text)],
};
export const DIFF = toggle("diff", "print the likely repairs as a patch; with --fix, only what that would write");

export const HINT = toggle("hint", "add one line from a model to each failure");

export const REPAIR_FLAGS: readonly Flag[] = [FIX, DIFF, HINT];
