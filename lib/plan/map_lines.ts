import type { PlannedLine, Step } from "./plan.ts";

export function mapLines(steps: readonly Step[], change: (line: PlannedLine) => PlannedLine): Step[] {
  return steps.map((step) => ({ ...step, lines: step.lines.map(change) }));
}
