import { setTimeout as sleep } from "node:timers/promises";
import type { Verdict } from "../sentinel.ts";
import type { Toolbox } from "../toolbox.ts";
import { elementFor, shows } from "./page.ts";
import { isCheck, sentenceOf, type Step } from "./steps.ts";

/** As long as Playwright's assertions wait. */
const WAIT_MS = 5000;

/** The same actions, as Playwright's server names them and as kibble's own page tools do. */
const DIALECTS = {
  playwright: {
    read: () => ["browser_snapshot", {}],
    open: ({ target }: Step) => ["browser_navigate", { url: target }],
    click: (_: Step, target: string) => ["browser_click", { target }],
    fill: ({ value }: Step, target: string) => ["browser_type", { target, text: value }],
    choose: ({ value }: Step, target: string) => ["browser_select_option", { target, values: [value] }],
    press: ({ target }: Step) => ["browser_press_key", { key: target }],
  },
  own: {
    read: () => ["snapshot", {}],
    open: ({ target }: Step) => ["navigate", { url: target }],
    click: (_: Step, ref: string) => ["click", { ref }],
    fill: ({ value }: Step, ref: string) => ["fill", { ref, text: value }],
    choose: ({ value }: Step, ref: string) => ["select", { ref, value }],
    press: ({ target }: Step) => ["press", { key: target }],
  },
};

/** `isStale`: an action found nothing to act on, which a change in the app's wording explains as well as a fault. */
export async function followSteps(
  steps: readonly Step[],
  toolbox: Toolbox,
  placeOf: (line: number) => string,
): Promise<Verdict & { readonly isStale?: boolean }> {
  const dialect =
    DIALECTS[(await toolbox.tools()).some(({ name }) => name === "browser_snapshot") ? "playwright" : "own"];
  const call = ([tool, args]: unknown[]) => toolbox.call(tool as string, args);
  async function once<Found>(find: (snapshot: string) => Found): Promise<Found> {
    for (const end = performance.now() + WAIT_MS;; await sleep(200)) {
      const found = find((await call(dialect.read())).isError ? "" : toolbox.lastPage);
      if (found || performance.now() > end) return found;
    }
  }
  for (const step of steps) {
    const { verb, target } = step;
    const fail = (
      why: string,
    ) => ({
      status: "fail",
      reason: `${placeOf(step.line)}: ${sentenceOf(step)}: ${why}`,
      isStale: !isCheck(step) && verb !== "open",
    } as const);
    if (verb === "expect errors") continue;
    if (verb === "see" || verb === "not see") {
      if (await once((page) => page !== "" && shows(page, target) === (verb === "see"))) continue;
      return fail(verb === "see" ? "the page does not show it" : "the page shows it");
    }
    const element = verb === "open" || verb === "press" ? { ref: "" } : await once((page) => elementFor(step, page));
    if (!element) return fail("no one element has that name");
    const { isError, text } = await call(dialect[verb](step, element.ref));
    if (isError) return fail(text.split("\n")[0]);
  }
  return { status: "pass" };
}
