import type { Tab } from "../docs/document.ts";
import type { Step } from "./plan.ts";

/** Each costs a session. */
const MOST_ROUTES = 6;

/**
 * Gives each step in a tab its route. Route 0 is the document's own session: it takes a set's first tab with something
 * to run, or the one whose label an earlier set settled on. The nth of the other tabs is on route n.
 */
export function routeTabs(steps: readonly Step[]): Step[] {
  const workable = new Map<number, Map<number, Tab>>();
  for (const step of steps.filter((step) => step.files.length > 0 || step.lines.some((line) => !line.skip))) {
    for (const tab of step.block.tabs) workable.set(tab.set, (workable.get(tab.set) ?? new Map()).set(tab.index, tab));
  }
  const labels = new Set<string>();
  const orders = new Map([...workable].map(([set, byIndex]) => {
    const tabs = [...byIndex.values()];
    const first = tabs.find(({ label }) => labels.has(label)) ?? tabs[0];
    labels.add(first.label);
    return [set, [first, ...tabs.filter((tab) => tab !== first)].map((tab) => tab.index)];
  }));
  return steps.map((step) => {
    const route = Math.max(0, ...step.block.tabs.map((tab) => orders.get(tab.set)?.indexOf(tab.index) ?? 0));
    // Tabs often hold the several files of one project, side by side.
    const isOneOfFiles = step.files.some(({ path }) =>
      step.block.title === path || step.block.tabs.some(({ label }) => label.includes(path))
    );
    if (route === 0 || isOneOfFiles) return step;
    if (route < MOST_ROUTES) return { ...step, route };
    const skip = { reason: "alternative", detail: `only ${MOST_ROUTES} tabs of a set are followed` } as const;
    return { ...step, files: [], lines: step.lines.map((line) => ({ ...line, skip: line.skip ?? skip })) };
  });
}

/** What a reader on one route follows: its tabs in place of route 0's, and for a side route, nothing after the last of them. */
export function stepsOnRoute(steps: readonly Step[], route: number): Step[] {
  if (route === 0) return steps.filter((step) => !step.route);
  const own = steps.filter((step) => step.route === route);
  const taken = new Map(own.flatMap((step) => step.block.tabs).map((tab) => [tab.set, tab.index]));
  const isOnTheWay = ({ route, block, lines }: Step) =>
    !route && (lines.length === 0 || block.tabs.every((tab) => (taken.get(tab.set) ?? tab.index) === tab.index));
  return steps.slice(0, steps.indexOf(own.at(-1)!) + 1).filter((step) => step.route === route || isOnTheWay(step));
}
