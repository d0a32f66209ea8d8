import type { Block } from "../../docs/document.ts";
import type { PlannedLine, ShownFile, Step } from "../../plan/plan.ts";
import type { Outcome } from "../outcome.ts";

/** What following a page asks of a session. */
export interface Follower {
  create(file: ShownFile, earlier: readonly Outcome[]): Promise<void>;
  run(line: PlannedLine, block: Block): Promise<Outcome>;
  /** May give a function to call when the block's lines have run. */
  enter?(block: Block, earlier: readonly Outcome[]): Promise<(() => Promise<void>) | undefined>;
}

/** Takes steps in the page's order: each shown file is made before the lines below it. */
export async function followSteps(steps: readonly Step[], follower: Follower): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { block, files, lines } of steps) {
    const pending = [...files];
    const leave = await follower.enter?.(block, outcomes);
    for (const line of lines) {
      while (pending[0]?.line <= line.command.line) await follower.create(pending.shift()!, outcomes);
      outcomes.push(await follower.run(line, block));
    }
    await leave?.();
    for (const file of pending) await follower.create(file, outcomes);
  }
  return outcomes;
}
