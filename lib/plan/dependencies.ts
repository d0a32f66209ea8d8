import type { Repository } from "../repo/repository.ts";
import { mentionedPaths, operands, writtenPaths } from "../shell/operands.ts";
import type { PlannedLine, Step } from "./plan.ts";
import type { Skip } from "./reasons.ts";

/** Skips the lines that evidently need a variable, a file or a folder from a skipped one. */
export function skipDependents(steps: readonly Step[], repository: Repository): Step[] {
  // What only a skipped line would have made, and that line.
  const unmade = new Map<string, number>();
  const made = new Set(Object.keys(repository.config.examples.env).map((name) => `$${name}`));
  const exists = (thing: string) => made.has(thing) || repository.files.has(thing) || repository.folders.has(thing);

  if (steps.every(({ lines }) => lines.every(({ skip }) => !skip))) return [...steps];
  return steps.map((step) => {
    step.files.forEach((file) => made.add(file.path));
    let strandedAt: number | undefined;
    const lines = step.lines.map((planned): PlannedLine => {
      const { command } = planned;
      const needs = unmade.size === 0 ? [] : [
        ...command.reads.filter((name) => !command.defines.includes(name)).map((name) => `$${name}`),
        ...mentionedPaths(command).flatMap((path) => [path, path.split("/")[0]]),
      ];
      const lacking = needs.find((thing) => unmade.has(thing) && !exists(thing));
      const skip: Skip | undefined = planned.skip ??
        (planned.forced
          ? undefined
          : lacking
          ? { reason: "depends-on-skipped", detail: `it needs ${lacking}, from line ${unmade.get(lacking)}` }
          : strandedAt === undefined
          ? undefined
          : { reason: "depends-on-skipped", detail: `it belongs in the folder that line ${strandedAt} enters` });
      const products = [...command.defines.map((name) => `$${name}`), ...writtenPaths(command)].filter((thing) =>
        thing !== "$PATH"
      );
      for (const thing of products) skip ? unmade.set(thing, command.line) : made.add(thing);
      if (skip && command.calls.some((call) => call.program === "cd" && operands(call)[0] !== "..")) {
        strandedAt ??= command.line;
      }
      return { ...planned, skip };
    });
    return { ...step, lines };
  });
}
