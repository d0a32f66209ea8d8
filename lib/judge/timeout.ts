import type { Evidence } from "../session/evidence.ts";
import { type Case, lineMatching, skipped, type Verdict } from "./case.ts";
import { networkTrouble } from "./diagnoses/network.ts";
import { afterStopping } from "./diagnoses/server.ts";
import { plain } from "./output/plain.ts";
import { fetchesLocally } from "./output/shown.ts";

const KEEPS_GOING =
  /\bwatching\b|waiting for (?:file )?changes|\b(?:press|hit|use) (?:ctrl|control|\^)[-+ ]?c\b|\blistening\b/i;
const COMPLAINT =
  /(?<!\b(?:0|no) )error|crash|fail|panic|exception|unknown|invalid|denied|cannot|can't|not found|no such|password/i;
export const ONLY_SEEN_TO_START = "it does its work, though it was only seen to start and stay up";

/** A line that was stopped is a TIMEOUT, unless it showed that it was never going to end. */
export function judgeTimeout(found: Case): Verdict {
  const { evidence, line, hadTerminal, setting } = found;
  const limit = `${Math.round(evidence.seconds)}s`;
  if (line.readyLog) {
    return { status: "TIMEOUT", reason: "timeout", detail: `it did not print "${line.readyLog}" in ${limit}` };
  }
  if (hadTerminal) return skipped("interactive", "given a terminal, it waits for a person");
  // Some servers share a port that is in use, so that no new one opens.
  const holder = found.jobs.findLast(({ running, ports }) =>
    running &&
    ports.some((port) =>
      lineMatching(plain(evidence.output), new RegExp(`(?:running|listening|serving|started).*:${port}\\b`, "i"))
    )
  );
  if (holder && line.usesProject && !line.command.calls.some(fetchesLocally)) {
    return afterStopping(holder);
  }
  const trouble = networkTrouble(found);
  if (trouble) return skipped("network", `it was waiting for the network: ${trouble}`);
  if (evidence.wasWatching) {
    const detail = "it watches files until it is stopped";
    return complains(evidence) || line.command.calls.length > 1
      ? skipped("long-running", detail)
      : { status: "PASS", detail, compared: false, assumptions: [ONLY_SEEN_TO_START] };
  }
  const said = setting.install === "installing" ? undefined : lineMatching(plain(evidence.output), KEEPS_GOING);
  if (said) return skipped("long-running", `it runs until it is stopped: ${said}`);
  return { status: "TIMEOUT", reason: "timeout", detail: `still running after ${limit}` };
}

/** A watcher stays up whatever became of the work that it started, so only its output tells. */
export function complains({ output }: Evidence): boolean {
  return COMPLAINT.test(output);
}
