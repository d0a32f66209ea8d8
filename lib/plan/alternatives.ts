import type { Step } from "./plan.ts";

/** Keeps one tab of each set: the first with something to do, or the one whose label an earlier set settled on. */
export function chooseTabs(steps: readonly Step[]): Step[] {
  const workable = new Map<number, { index: number; label: string }[]>();
  for (const step of steps.filter((step) => step.files.length > 0 || step.lines.some((line) => !line.skip))) {
    for (const tab of step.block.tabs) workable.set(tab.set, [...workable.get(tab.set) ?? [], tab]);
  }
  const labels = new Set<string>();
  const chosen = new Map([...workable].map(([set, tabs]) => {
    const tab = tabs.find(({ label }) => labels.has(label)) ?? tabs[0];
    labels.add(tab.label);
    return [set, tab];
  }));
  return steps.map((step) => {
    const other = step.block.tabs.find((tab) => chosen.has(tab.set) && chosen.get(tab.set)!.index !== tab.index);
    if (!other) return step;
    const skip = {
      reason: "alternative",
      detail: `the tab "${chosen.get(other.set)!.label}" was followed instead`,
    } as const;
    // Tabs often hold the several files of one project, side by side.
    const files = step.files.filter((file) => other.label.includes(file.path) || step.block.title === file.path);
    return { ...step, files, lines: step.lines.map((line) => line.skip || line.forced ? line : { ...line, skip }) };
  });
}
