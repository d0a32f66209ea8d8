import { setTimeout as sleep } from "node:timers/promises";
import { errorsIn } from "../evidence.ts";
import type { Journey } from "../scenario.ts";
import type { Verdict } from "../sentinel.ts";
import type { Toolbox } from "../toolbox.ts";
import { elementsFor, shows } from "./page.ts";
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
    dialog: (accept: boolean) => ["browser_handle_dialog", { accept }],
  },
  own: {
    read: () => ["snapshot", {}],
    open: ({ target }: Step) => ["navigate", { url: target }],
    click: (_: Step, ref: string) => ["click", { ref }],
    fill: ({ value }: Step, ref: string) => ["fill", { ref, text: value }],
    choose: ({ value }: Step, ref: string) => ["select", { ref, value }],
    press: ({ target }: Step) => ["press", { key: target }],
    dialog: undefined,
  },
};

/** `isStale`: an action found nothing to act on, which a change in the app's wording explains as well as a fault. */
export async function followSteps(
  { steps, isRecording, placeOf }: NonNullable<Journey["plain"]>,
  expectsErrors: boolean,
  toolbox: Toolbox,
): Promise<Verdict & { readonly isStale?: boolean }> {
  const dialect =
    DIALECTS[(await toolbox.tools()).some(({ name }) => name === "browser_snapshot") ? "playwright" : "own"];
  /** Gives the complaint, if there is one. */
  async function call([tool, args]: unknown[]): Promise<string | undefined> {
    const { isError, text } = await toolbox.call(tool as string, args);
    if (!isError) return;
    const dialog = text.match(/^### Modal state\n- \[(.* dialog .*)\]/m)?.[1];
    return dialog
      ? `a ${dialog} is open; accept or dismiss it first`
      : text.split("\n")[0].replace(/^(?:Error: )+/, "");
  }
  async function patiently(complaintAbout: (page: string) => string | undefined): Promise<string | undefined> {
    for (const end = performance.now() + WAIT_MS;; await sleep(200)) {
      const complaint = await call(dialect.read()) ?? complaintAbout(toolbox.lastPage);
      if (!complaint || performance.now() > end) return complaint;
    }
  }
  async function take(step: Step): Promise<string | undefined> {
    const { verb, target, nth } = step;
    if (verb === "expect errors") return;
    if (verb === "see") return patiently((page) => shows(page, target) ? undefined : "the page does not show it");
    if (verb === "not see") return patiently((page) => shows(page, target) ? "the page shows it" : undefined);
    if (verb === "open" || verb === "press") return call(dialect[verb](step));
    if (verb === "accept" || verb === "dismiss") {
      if (!dialect.dialog) {
        throw new Error(`${placeOf(step.line)}: only the browser playwright-mcp can answer a dialog`);
      }
      return call(dialect.dialog(verb === "accept"));
    }
    let ref = "";
    return await patiently((page) => {
      // A recording has whole names, so its "Delete" must never become "Delete account".
      const found = elementsFor(step, page, isRecording);
      ref = found[(nth ?? 1) - 1]?.ref;
      if (!ref) return found.length > 0 ? `only ${found.length} found with that name` : "no element has that name";
      if (nth || found.length === 1) return;
      const choice = sentenceOf({ ...step, nth: 1 });
      return `${found.length} elements fit (${found.map(({ role }) => role).join(", ")}); say which, as in ${choice}`;
    }) ?? await call(dialect[verb](step, ref));
  }
  for (const step of steps) {
    const complaint = await take(step);
    // Asked after each step, so that the blame falls on the one that met the error, and no model heals it.
    const [error] = expectsErrors ? [] : errorsIn(await toolbox.faults());
    const why = error ? `the browser saw ${error}` : complaint;
    const isStale = !error && !isCheck(step) && step.verb !== "open";
    if (why) return { status: "fail", reason: `${placeOf(step.line)}: ${sentenceOf(step)}: ${why}`, isStale };
  }
  return { status: "pass" };
}
