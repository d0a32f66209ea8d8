import { repliesIn } from "../../plan/inner_prompt.ts";
import { callsProject } from "../../plan/project.ts";
import { ERROR_LINE } from "../breakage.ts";
import { type Case, lineMatching, skipped, suspected, type Verdict } from "../case.ts";
import { gist } from "../gist.ts";
import { missingLines } from "./match.ts";
import { plain } from "./plain.ts";
import { mayDiffer, notCompared } from "./shown.ts";

/** A REPL has no exit code for each line, so what is typed into it is judged by its replies. */
export function judgeConversation(found: Case): Verdict {
  const { line, evidence, setting } = found;
  const output = plain(evidence.output);
  const untyped = line.answers!.find(({ text }) => !output.includes(text.slice(0, 40)));
  if (untyped) return skipped("interactive", `it gave no prompt at which to type ${untyped.text}`);
  const replies = line.command.shown ? repliesIn(line.command.shown) : [];
  const shown = replies.map(({ text }) => text);
  const error = lineMatching(shown.join("\n"), ERROR_LINE)
    ? undefined
    : lineMatching(output, ERROR_LINE) && gist(output);
  const isProjects = line.command.calls.some((call) => callsProject(call, setting.binaries));
  if (error) {
    const detail = `a line at its prompt went wrong: ${error}`;
    return isProjects
      ? suspected("error-output", detail, { assumptions: ["what is typed needs nothing of the reader's"] })
      : skipped("unverified", detail);
  }
  const [missing] = missingLines(shown, output);
  if (missing === undefined) return { status: "PASS" };
  const why = isProjects
    ? mayDiffer({ ...found, hadTerminal: false }, { line: replies[0].line, lines: shown }, output)
    : "the reader's data";
  if (why) return notCompared(`it depends on ${why}`);
  const at = replies[shown.indexOf(missing)].line;
  return {
    status: "DRIFT",
    reason: "stale-output",
    line: at,
    detail: `it no longer replies ${missing.trim()}`,
    output,
  };
}
