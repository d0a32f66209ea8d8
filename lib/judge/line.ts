import { findBreakage } from "./breakage.ts";
import { type BrokenCase, type Case, skipped, suspected, type Verdict } from "./case.ts";
import { DIAGNOSES } from "./diagnoses/mod.ts";
import { gist } from "./gist.ts";
import { because } from "./ledger.ts";
import { judgeConversation } from "./output/conversation.ts";
import { plain } from "./output/plain.ts";
import { judgeOutput } from "./output/shown.ts";
import { placeInShownCode } from "./shown_code.ts";
import { judgeTimeout } from "./timeout.ts";
import { judgeAnswer, judgeRefusal } from "./diagnoses/server.ts";
import { atPrompt } from "./diagnoses/terminal.ts";

/** Faults that are mended in one place, however many lines run into them. */
const SHARED_FAULTS = new Set(["missing-setting", "missing-file", "unknown-command", "server-died", "exit-code"]);

export function diagnoseLine(found: Case): Verdict {
  const { evidence, line, setting, ledger } = found;
  if (found.refusal) return judgeRefusal(found.refusal, found);
  if (evidence.end === "timeout") return judgeTimeout(found);
  const unfetched = ledger.causeOfProgram(line);
  if (unfetched && evidence.output === "") return because(unfetched, "it needs the program from");
  const breakage = findBreakage(
    line.command,
    evidence,
    setting.binaries,
    (name) => line.command.defines.includes(name) || ledger.made.has(`$${name}`),
  );
  const unanswered = atPrompt(found);
  if (unanswered) return unanswered;
  const answer = judgeAnswer(found);
  const sameAnswer = answer && ledger.reported.get(answer.detail ?? "");
  if (answer) return sameAnswer ? because(sameAnswer, "it fails in the same way as") : answer;
  if (line.hasInnerPrompt && !breakage) return judgeConversation(found);
  if (!breakage) return judgeOutput(found) ?? { status: "PASS" };
  // Some programs write nothing to stderr but the code that resets its colour.
  const stderr = plain(evidence.stderr);
  const broken = { ...found, breakage, complaint: stderr.trim() ? stderr : plain(evidence.output) };
  const verdict = diagnose(broken);
  const isShared = SHARED_FAULTS.has(verdict.reason ?? "") && broken.complaint.trim() !== "" &&
    // Each line that a parser refuses has to be mended by itself.
    (verdict.proof !== "rejected" || verdict.reason === "unknown-command");
  const earlier = isShared ? ledger.reported.get(verdict.detail ?? "") : undefined;
  return earlier ? because(earlier, "it fails in the same way as") : verdict;
}

function diagnose(broken: BrokenCase): Verdict {
  if (/^(?:exit|logout)$/.test(broken.line.run.trim())) {
    return skipped("destructive", "it leaves a shell that is not there");
  }
  for (const diagnosis of DIAGNOSES) {
    const verdict = diagnosis(broken);
    if (verdict) return verdict;
  }
  const { reason, code, program } = broken.breakage;
  const said = gist(broken.complaint, plain(broken.evidence.stdout));
  const what = reason === "error-output"
    ? `${program} printed an error, though it exited 0`
    : reason === "hidden-failure"
    ? `${program ?? "a command"} exited ${code}, though the line as a whole did not fail`
    : `exited ${code}`;
  const place = placeInShownCode(broken);
  return suspected(reason, `${said ? `${what}: ${said}` : what}${place ? ` (in the code of ${place})` : ""}`);
}

/** Why a script of kibble's own failed, in a few words. */
export function whyScriptFailed(output: string, code: number, timedOut: boolean): string {
  if (timedOut) return "it timed out";
  const text = plain(output);
  const root = [...text.matchAll(/^Caused by:\n\s*(.{1,200})/gm)].at(-1)?.[1];
  return [gist(text) ?? `exit ${code}`, root].filter(Boolean).join(": ");
}
