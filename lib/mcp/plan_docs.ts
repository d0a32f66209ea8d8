import { z } from "zod";
import { errorFrom } from "../advisor/unplanned.ts";
import { SKIP_REASONS, type SkipReason } from "../plan/reasons.ts";
import { type DocumentJson, type LineJson, planJson } from "../report/plan_json.ts";
import { brief } from "./pages.ts";
import { planTarget, target } from "./target.ts";
import { LINE, SKIP_FIELDS, skipOf, skippedBy, type Tool } from "./tool.ts";

const input = target.extend({
  reason: z.enum(Object.keys(SKIP_REASONS) as SkipReason[]).optional().describe(
    "List only the skips with this reason.",
  ),
});

export const planDocs: Tool<typeof input> = {
  name: "plan_docs",
  description:
    "Lists the documented lines that kibble would run, and every line that it would skip, with the reason. " +
    "It runs nothing, needs no container engine and is quick, so call it first. " +
    "To overrule a skip, edit .kibble.yml or the document as skippedBy says, then call it again.",
  runs: false,
  input,
  output: z.object({
    documents: z.int().describe("How many documents were planned."),
    ...SKIP_FIELDS,
    warnings: z.array(z.string()),
    runs: z.array(LINE.extend({ kind: z.string().describe("example, or the kind of install that it is part of.") })),
    excluded: z.array(z.object({ doc: z.string(), line: z.int(), endLine: z.int(), reason: z.string() }))
      .describe("Blocks that hold nothing to run."),
  }),
  async answer({ reason, ...where }, options) {
    const { plans, errors: [error] } = await planTarget(where, options);
    if (error) throw errorFrom(error);
    const { documents, warnings } = planJson(plans, [], options);
    const lines = documents.flatMap(linesIn);
    const skips = lines.filter((line) => line.reason).map((line) => skipOf({ ...line, detail: line.skip }));
    const runs = lines.filter((line) => !line.reason)
      .map(({ doc, line, cmd, kind }) => ({ doc, line, cmd: brief(cmd), kind }));
    const excluded = documents.flatMap(({ doc, excluded }) => excluded.map((block) => ({ doc, ...block })));
    return {
      summary: { documents: documents.length, skippedBy: skippedBy(skips) },
      lists: reason
        ? { skips: skips.filter((skip) => skip.reason === reason), warnings: [], runs: [], excluded: [] }
        : { skips, warnings: warnings.map((warning) => brief(warning)), runs, excluded },
    };
  },
};

/** Each line once: a prerequisite that two installs share runs if either does. */
function linesIn({ doc: own, installs, steps }: DocumentJson): (LineJson & { doc: string; kind: string })[] {
  const lines = [
    ...installs.flatMap(({ doc = own, kind, skip, reason, lines }) =>
      lines.map((line) => ({ skip, reason, ...line, doc, kind }))
    ),
    ...steps.flatMap(({ doc = own, lines }) => lines.map((line) => ({ ...line, doc, kind: "example" }))),
  ];
  return [...Map.groupBy(lines, ({ doc, line, cmd }) => `${doc}:${line} ${cmd}`).values()]
    .map((copies) => copies.find(({ reason }) => !reason) ?? copies[0]);
}
