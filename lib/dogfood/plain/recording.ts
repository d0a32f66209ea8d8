/** What a model did, as plain steps that later runs follow without it. */
import { createHash } from "node:crypto";
import type { ToolArguments } from "../browsers/browser.ts";
import { elementsFor, elementsIn } from "./page.ts";
import { isCheck, isPlain, ROLE, sentenceOf, type Step } from "./steps.ts";

const ONLY_LOOKS = /snapshot|screenshot|find|wait|console|network/;

export class Recorder {
  readonly #steps: Omit<Step, "line">[] = [];
  /** A call that plain steps cannot say, without which a replay would take another path. */
  #unsaid?: string;

  /** `page` is the snapshot that the call's references come from. */
  note(tool: string, args: ToolArguments, page: string): void {
    if (ONLY_LOOKS.test(tool)) return;
    if (tool === "browser_fill_form" && Array.isArray(args.fields)) {
      const actions: Record<string, string> = { textbox: "fill", combobox: "select" };
      for (const field of args.fields) this.note(actions[field.type] ?? `${tool} on a ${field.type}`, field, page);
      return;
    }
    const steps = stepsOf(tool.replace(/^browser_/, ""), args, page);
    if (steps) this.#steps.push(...steps);
    else this.#unsaid ??= tool;
  }

  /** `variables` go back in place of their values. Throws the reason if there is nothing fit to keep. */
  text(journey: string, { user_password, ...variables }: Readonly<Record<string, string>>): string {
    if (this.#unsaid) throw new Error(`plain steps cannot say its call of ${this.#unsaid}`);
    if (!this.#steps.some(isCheck)) throw new Error("the driver stated no check");
    const general = (text: string) =>
      Object.entries(variables).filter(([, value]) => value).reduce(
        // Only as a whole word: a user may be called `ada`, or `user`.
        (text, [name, value]) =>
          text.replace(
            new RegExp(`(?<!\\w)${RegExp.escape(value)}${/\w$/.test(value) ? "(?!\\w)" : ""}`, "g"),
            `{{${name}}}`,
          ),
        text.replace(/\{\{(?!user_password\}\})(?= *[\w-]+ *\}\})/g, "\\{{"),
      );
    const list = this.#steps.map(({ target, value, ...step }) => {
      // A program is given the password itself, and types that.
      const typed = value && (value === user_password && step.verb === "fill" ? "{{user_password}}" : general(value));
      return `- ${sentenceOf({ ...step, target: general(target), value: typed })}\n`;
    }).join("");
    if (!isPlain(list)) throw new Error("its steps do not read back as a plain journey");
    return `${headerFor(journey)}\n${list}`;
  }
}

function stepsOf(action: string, args: ToolArguments, page: string): Omit<Step, "line">[] | undefined {
  const value = String(args.text ?? args.value ?? args.values);
  if (action === "navigate") return [{ verb: "open", target: String(args.url) }];
  if (action === "check") return [{ verb: args.absent ? "not see" : "see", target: value }];
  if (/^press/.test(action)) return [{ verb: "press", target: String(args.key) }];
  if (action === "handle_dialog" && !args.promptText) return [{ verb: args.accept ? "accept" : "dismiss", target: "" }];
  const verb =
    ({ click: "click", type: "fill", fill: "fill", select: "choose", select_option: "choose" } as const)[action];
  const element = elementsIn(page).find(({ ref }) => ref === String(args.target ?? args.ref).replace("@", ""));
  const isSimple = !args.doubleClick && (args.button ?? "left") === "left" &&
    [args.modifiers ?? []].flat().length === 0 &&
    [args.values].flat().length === 1;
  if (!verb || !element?.name || !isSimple) return;
  const role = verb === "click" ? element.role.match(`^(?:${ROLE})$`)?.[0] : undefined;
  const step = { verb, target: element.name, role, value: verb === "click" ? undefined : value };
  const alike = elementsFor(step, page, true).map(({ ref }) => ref);
  if (!alike.includes(element.ref)) return;
  const nth = alike.length > 1 ? alike.indexOf(element.ref) + 1 : undefined;
  return [{ ...step, nth }, ...args.submit ? [{ verb: "press", target: "Enter" } as const] : []];
}

/** A recording is followed only while its journey reads as it did. */
export function headerFor(journey: string): string {
  return `<!-- dogfood-recording: 1, of journey ${createHash("sha256").update(journey).digest("hex").slice(0, 16)} -->`;
}
