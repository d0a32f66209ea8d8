import { leadIn, surroundings } from "../../plan/prose.ts";
import { hasArgument } from "../../shell/operands.ts";
import { callsProject } from "../../plan/project.ts";
import { type BrokenCase, type Diagnosis, skipped, type Verdict } from "../case.ts";
import { isOnlyANote, missingLines } from "../output/match.ts";
import { judgeOutput, shownFor } from "../output/shown.ts";

const NAMES_CODE =
  /(?:\bexit(?:s|ed|ing)?(?: with)?|\b(?:exit|return|status|error) (?:code|status)(?: of| is| will be)?|\b(?:with|returns?) (?:code|status)|\breturns? (?=`))\W{0,3}([1-9]\d{0,2})\b/gi;
/** Said of this very line, and under no condition. */
const SAYS_IT_FAILS =
  /^(?!.*\b(?:if|unless|should|when(?:ever)?)\b).*\b(?:this|it|that|the following|these)(?: \w+)? (?:will |would |now |then )*(?:fails?|exits? (?:with )?(?:an? )?non-?zero|(?:is|are|be) (?:rejected|refused|an error)|(?:raises?|throws?|gives?|produces?|results? in) an error)\b/im;
const SHOWS_ERROR =
  /\b(?:error|fatal|invalid|fail(?:ed|ure|s)?|cannot|can't|not found|unknown|denied|traceback|panic|unexpected|refus\w+)\b/i;
export const CRASH =
  /^Traceback \(most recent|^panic: |^thread '.*panicked|^[ \t]+at .*:\d+:\d+\)?$|Segmentation fault/m;
const REPORTS_FINDINGS =
  /\b(?:lint\w*|check(?:s|er|ing)?|scan\w*|audit\w*|validat\w+|diff\w*|compar\w+|search\w*|grep|finds?|detects?|analy[sz]\w+)\b/i;

function documented(how: string): Verdict {
  return { status: "PASS", detail: `it fails as documented: ${how}` };
}

/** The document shows this very failure, or the maintainer has said to expect one. */
export const shownFailure: Diagnosis = (broken) => {
  const { line, breakage, evidence } = broken;
  if (breakage.reason === "syntax" || evidence.notFound.length > 0) return undefined;
  if (line.nonzeroOk) return judgeOutput(broken) ?? documented("it may exit with an error");
  const comparison = shownFor(broken);
  const wanted = comparison?.shown.lines.filter((text) => /\w/.test(text) && !isOnlyANote(text)) ?? [];
  if (!comparison || wanted.length === 0) return undefined;
  const missing = missingLines(wanted, comparison.output);
  // An error is often followed by a usage screen, which may have changed since.
  const sameError = SHOWS_ERROR.test(wanted[0]) && !missing.includes(wanted[0]);
  const showsComplaint = evidence.stderr.trim() === "" || missingLines(wanted, evidence.stderr).length < wanted.length;
  // A usage screen may hold the page's own example, with the result that it should have had.
  const isBuried = !SHOWS_ERROR.test(wanted.join("\n")) && /^usage\b/im.test(comparison.output) &&
    !/^usage\b/im.test(wanted.join("\n"));
  if (missing.length === 0 && showsComplaint && !isBuried || sameError) return documented("its output is shown");
};

/** The prose, or a shown error in other words, says that this line fails. It excuses no crash. */
export const describedFailure: Diagnosis = (broken) => {
  const { line: { command }, block, evidence, breakage, complaint, setting } = broken;
  if (CRASH.test(complaint) || breakage.code > 125) return undefined;
  const comparison = shownFor(broken);
  const opening = comparison?.shown.lines.find((text) => !isOnlyANote(text)) ?? "";
  const quiet = evidence.stderr.trim() === "";
  if (comparison && (SHOWS_ERROR.test(opening) || sharesWording(opening, evidence.stderr))) {
    return judgeOutput(broken) ?? documented("an error is shown");
  }
  const commands = setting.document.steps.find((step) => step.block === block)?.lines ?? [];
  const next = commands[commands.indexOf(broken.line) + 1]?.command.text ?? "";
  if (/\$\?/.test(command.text + next)) return judgeOutput(broken) ?? documented("its exit code is printed");
  // Prose beside a block of several lines may be about any of them, so it covers only a line that does not complain.
  const prose = block && (commands.length === 1 || quiet) ? surroundings(block) : "";
  const beside = `${command.comment}\n${prose}`;
  const codes = [...beside.matchAll(NAMES_CODE)].map((match) => Number(match[1]));
  if (
    (codes.length > 0
      ? codes.includes(breakage.code)
      : SAYS_IT_FAILS.test(`${command.comment}\n${prose && leadIn(block!)}`)) ||
    /^(?:error|fails?|invalid)\b/i.test(command.comment)
  ) {
    return judgeOutput(broken) ?? documented("the text beside it says so");
  }
  const own = command.calls.filter((call) => callsProject(call, setting.binaries));
  const asksHelp = own.some((call) =>
    call.args.length === 0 && command.calls.length === 1 || hasArgument(call, /^(?:-h|--?help|help)$/)
  );
  if (asksHelp && /\busage\b|^ *(?:options|commands):/im.test(evidence.output)) {
    return { status: "PASS", detail: "it prints its help" };
  }
  if (
    own.length === 0 || breakage.reason === "error-output" || own.some((call) => call.chained) ||
    /^[^\w\n]{0,8}(?:error|fatal|usage)\b/im.test(evidence.output)
  ) {
    return undefined;
  }
  const aboutCode = new RegExp(String.raw`\b(?:exit|return)\w*\b[^.]{0,60}(?:\b${breakage.code}\b|non-?zero)`, "i");
  const stated = setting.plan.documents.some(({ document }) =>
    document.passages.some(({ text, headings }) =>
      aboutCode.test(`${/exit|return/i.test(headings.at(-1) ?? "") ? "exit " : ""}${text}`)
    )
  );
  const reportsFindings = REPORTS_FINDINGS.test(setting.plan.introduction);
  const listsFindings = quiet || reportsFindings && /^\S+:\d+[: ]/.test(complaint);
  if (stated && listsFindings && (reportsFindings || evidence.output.trim() !== "")) {
    return judgeOutput(broken) ?? skipped("unverified", `it exited ${breakage.code}, which the docs explain elsewhere`);
  }
  if (!reportsFindings || !listsFindings) return undefined;
  const listsAsShown = comparison && missingLines(comparison.shown.lines.slice(0, 1), comparison.output).length === 0;
  return listsAsShown ? judgeOutput(broken) ?? documented("its findings are shown") : foundSomething(broken);
};

/** The same message, reworded since. */
function sharesWording(shown: string, said: string): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]{2,}/g) ?? [];
  const today = new Set(wordsOf(said.split("\n", 1)[0]));
  const words = wordsOf(shown);
  return words.length >= 4 && words.filter((word) => today.has(word)).length >= words.length * 0.75;
}

function foundSomething({ breakage }: BrokenCase): Verdict {
  return skipped(
    "unverified",
    `it exited ${breakage.code} with no complaint, which for this kind of tool may be a result`,
  );
}
