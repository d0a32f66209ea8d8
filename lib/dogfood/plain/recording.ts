/** What a model did, as plain steps that later runs follow without it. */
import { createHash } from "node:crypto";
import type { ToolArguments } from "../browsers/browser.ts";
import { elementsIn } from "./page.ts";
import { isCheck, isPlain, sentenceOf, type Step } from "./steps.ts";

const ONLY_LOOKS = /snapshot|screenshot|wait|console|network|report_finding/;

export class Recorder {
  readonly #steps: Omit<Step, "line">[] = [];
  /** Something was done that plain steps cannot say, so a replay would take another path. */
  #isIncomplete = false;

  /** `page` is the snapshot that the call's references come from. */
  note(tool: string, args: ToolArguments, page: string): void {
    if (ONLY_LOOKS.test(tool)) return;
    if (tool === "browser_fill_form" && Array.isArray(args.fields)) {
      for (const field of args.fields) {
        this.note(field.type === "textbox" ? "fill" : "other", { ...field, text: field.value }, page);
      }
      return;
    }
    const element = elementsIn(page).find(({ ref }) => ref === String(args.target ?? args.ref).replace("@", ""));
    const value = String(args.text ?? args.value ?? [args.values].flat()[0]);
    const action = tool.replace(/^browser_/, "");
    if (action === "navigate") this.#steps.push({ verb: "open", target: String(args.url) });
    else if (action === "check") this.#steps.push({ verb: args.absent ? "not see" : "see", target: value });
    else if (/^press/.test(action)) this.#steps.push({ verb: "press", target: String(args.key) });
    else if (element && action === "click") {
      this.#steps.push({
        verb: "click",
        target: element.name,
        role: /^(?:button|link)$/.test(element.role) ? element.role : undefined,
      });
    } else if (element && /^(?:type|fill|select)/.test(action)) {
      this.#steps.push({ verb: action.startsWith("select") ? "choose" : "fill", target: element.name, value });
      if (args.submit) this.#steps.push({ verb: "press", target: "Enter" });
    } else this.#isIncomplete = true;
  }

  /** Undefined if it checks nothing or is not whole. `variables` go back in place of their values. */
  text(journey: string, variables: Readonly<Record<string, string>>): string | undefined {
    const list = this.#steps.map((step) => `- ${sentenceOf(step)}\n`).join("");
    const general = Object.entries(variables).filter(([, value]) => value).reduce(
      (text, [name, value]) => text.replaceAll(value, `{{${name}}}`),
      list,
    );
    return !this.#isIncomplete && this.#steps.some(isCheck) && isPlain(general)
      ? `${headerFor(journey)}\n${general}`
      : undefined;
  }
}

/** A recording is followed only while its journey reads as it did. */
export function headerFor(journey: string): string {
  return `<!-- dogfood-recording: 1, of journey ${createHash("sha256").update(journey).digest("hex").slice(0, 16)} -->`;
}
