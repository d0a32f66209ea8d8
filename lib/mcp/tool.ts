import { z } from "zod";
import type { Hooks } from "../machine/context.ts";
import type { CheckOptions } from "../machine/options.ts";
import { countByReason } from "../judge/outcome.ts";
import type { Reason } from "../plan/reasons.ts";
import { overruleFor } from "../report/overrule.ts";
import { brief, type Whole } from "./pages.ts";

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  /** It starts containers, so that its calls take turns. */
  readonly runs: boolean;
  /** Both without the fields for paging. */
  readonly input: Input;
  readonly output: z.ZodObject;
  /** `options` are those that the server was started with. What it throws is the caller's to put right. */
  answer(input: z.infer<Input>, options: CheckOptions, hooks: Hooks): Promise<Whole>;
}

export const LINE = z.object({ doc: z.string(), line: z.int(), cmd: z.string() });

export const SKIP_FIELDS = {
  skippedBy: z.array(z.object({ reason: z.string(), count: z.int(), overrule: z.string() }))
    .describe("All skips by reason, with what makes kibble run such a line."),
  skips: z.array(LINE.extend({ reason: z.string(), detail: z.string() })),
};

interface Skipped extends z.infer<typeof LINE> {
  readonly reason?: Reason;
  readonly detail?: string;
}

export function skippedBy(skips: readonly Skipped[]): z.infer<typeof SKIP_FIELDS.skippedBy> {
  return countByReason(skips).map((group) => ({ ...group, overrule: overruleFor(group.reason) }));
}

export function skipOf({ doc, line, cmd, reason = "unverified", detail = "" }: Skipped): Required<Skipped> {
  return { doc, line, cmd: brief(cmd), reason, detail: brief(detail) };
}
