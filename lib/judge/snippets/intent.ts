/** What the document says about an error: that it is shown on purpose, or that the code is not for use today. */
import { leadIn, surroundings } from "../../plan/prose.ts";
import type { Verdict } from "../case.ts";
import type { Explanation, RaisedCase } from "./snippet_case.ts";
import type { Block } from "../../docs/document.ts";

const SAYS_ERROR = /\b(?:raises?|throws?|panics?|fails?|errors?|exception|rejects?|invalid|boom)\b|\w+Error\b|💥|❌/i;
const ANNOUNCES_ERROR =
  /\b(?:this|that|it|following|below|code|example|here)\b[^.\n]{0,30}\b(?:raises?|throws?|panics?|fails?|error)\b|\b(?:will|would) (?:raise|throw|panic|fail|(?:get|see|cause|result in) an? \S*(?:error|exception))/i;
const OUT_OF_USE =
  /^\W*(?:before|old|bad|wrong|incorrect|don't|do not|v?\d+\.x)\b(?:\W*$|\W*[:(-]| (?:way|api|code|style|do this|v?\d))|\b(?:no longer|(?:we|you|it|this|that|one|which) used to|previously|deprecated|was removed|instead of(?: this)?:|(?:older|earlier|previous) (?:versions?|releases?)|(?:prior to|before) v(?:ersion )?\d|(?:incorrect|bad) code)|👎/i;
const UPGRADE_GUIDE = /upgrad|breaking|migrating|migration[-_ ](?:guide|from|to)|\bmigration\.\w+$|^migration$/i;

function commentsOf(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.match(/(?:^|\s)(?:#|\/\/|\/\*)(.*)/)?.[1] ?? []);
}

/** The comments on the line at fault, and those that stand alone just above and below its statement. */
function commentsAtFault({ block: { lines }, error }: RaisedCase): string {
  const at = (error.line ?? lines.length) - 1;
  const opensBracket = /[([{]\s*$/.test(lines[at] ?? "");
  const below = lines.slice(at + 1).find((line) => !opensBracket || !/^(?:\s+[^\s#/]|[)\]}])/.test(line));
  const neighbours = [lines[at - 1] ?? "", below ?? ""].filter((line) => /^\s*(?:#|\/\/)/.test(line));
  return commentsOf([lines[at] ?? "", ...neighbours]).join("\n");
}

export const onPurpose: Explanation = (raised) => {
  const { error, line, block } = raised;
  const documented = (how: string): Verdict => ({ status: "PASS", detail: `it fails as documented: ${how}` });
  if (/^(?:syntax|name|module)$/.test(error.kind)) return undefined;
  if (line.nonzeroOk) return documented("it may exit with an error");
  const comments = commentsAtFault(raised);
  const shown = `${comments}\n${line.outputBlock?.lines.join("\n") ?? ""}`;
  if (error.message.length > 8 && shown.includes(error.message)) return documented("the error is shown");
  // That a call throws for bad input does not explain why the function is gone.
  const isGone = error.kind !== "other";
  if (isGone && error.kind !== "signature") return undefined;
  if (error.type && shown.includes(error.type.replace(/.*(?:\\|::)(?=\w{6})/, ""))) {
    return documented("the error is shown");
  }
  if (isGone) return undefined;
  if (SAYS_ERROR.test(comments) && !/\b(?:silently|without|no|never)\b/i.test(comments)) {
    return documented("a comment says so");
  }
  // Prose also lists what a call may raise, and here that may only be for want of the reader's data.
  if (raised.doubt) return undefined;
  const isNamed = /\w(?:Error|Exception)$|^[A-Z][a-z]+[A-Z]/.test(error.type) &&
    surroundings(block).includes(error.type);
  return isNamed || ANNOUNCES_ERROR.test(leadIn(block)) ? documented("the text beside it says so") : undefined;
};

/** Upgrade guides and style guides show code that is not meant to work. */
export function isOutOfUse(block: Block): boolean {
  const said = [leadIn(block), block.headings.at(-1) ?? "", ...commentsOf(block.lines)];
  return isLabelledOld(block) || said.some((text) => OUT_OF_USE.test(text)) ||
    [block.doc, ...block.headings].some((text) => UPGRADE_GUIDE.test(text) || /deprecat/i.test(text));
}

export function isLabelledOld({ title = "", tabs }: Block): boolean {
  return [title, ...tabs.map(({ label }) => label)].some((label) => OUT_OF_USE.test(label));
}
