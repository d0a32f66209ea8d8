import type { Diagnosis } from "../case.ts";
import { callsProject } from "../../plan/project.ts";
import { because } from "../ledger.ts";

/** It uses a file, a variable or a folder that an earlier line should have made. */
export const spoiledInput: Diagnosis = ({ line, block, ledger }) => {
  const cause = ledger.causeBehind(line);
  if (cause) return because(cause, "it needs the work of");
  if (ledger.missedCd && ledger.missedCd.block === block) {
    return because(ledger.missedCd, "it belongs in the folder of");
  }
};

const LACKS_STATE =
  /\b(?:no such|not found|does(?: not|n't) exist|not (?:yet )?(?:initiali[sz]ed|configured|running|set up)|no \w+ (?:found|named|exists|yet)|is empty|first|must create|(?:cannot|could not|can't|unable to) (?:find|open|read|load|connect))\b|No module named|Cannot find (?:module|package)|ENOENT/i;

/** It says that something is not there, and a step that sets things up did not happen. */
export const missedStep: Diagnosis = ({ line, block, ledger, complaint, setting }) => {
  if (!LACKS_STATE.test(complaint)) return undefined;
  const isOwn = line.command.calls.some((call) => callsProject(call, setting.binaries));
  const cause = (ledger.missedInBlock?.block === block ? ledger.missedInBlock : undefined) ?? ledger.missedCd ??
    (isOwn ? ledger.missedSetUp : undefined) ?? ledger.missedInstall;
  if (cause) return because(cause, "it may need the work of");
  if (setting.install === "failed") {
    return because({ line: setting.document.installs[0]?.line ?? 1, failed: true }, "it may need the install on");
  }
};
