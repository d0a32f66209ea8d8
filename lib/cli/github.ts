import type { ComparedReport } from "../baseline/baseline.ts";
import { annotations } from "../report/annotations.ts";
import { markdownReport } from "../report/formats/markdown.ts";
import type { FormatContext } from "../report/formats/mod.ts";
import { fileError, say, type Stream, write } from "./output.ts";

/** GitHub drops a step's whole summary once it is larger. */
const SUMMARY_BYTES = 1024 * 1024;

/** Annotations on `stream` (the runner reads both), and the job summary. */
export async function tellGitHub(report: ComparedReport, context: FormatContext, stream: Stream): Promise<void> {
  await write(stream, annotations(report, context));
  const path = Deno.env.get("GITHUB_STEP_SUMMARY");
  if (!path) return;
  try {
    await Deno.writeTextFile(path, "", { append: true });
    const room = SUMMARY_BYTES - (await Deno.stat(path)).size;
    await Deno.writeTextFile(path, markdownReport(report, context, room), { append: true });
  } catch (error) {
    await say(`warning: cannot write the job summary to ${path}: ${fileError(error)}`);
  }
}
