import type { Evidence } from "../session/evidence.ts";
import { type Case, lineMatching, skipped, type Verdict } from "./case.ts";
import { networkTrouble } from "./diagnoses/network.ts";
import { afterStopping } from "./diagnoses/server.ts";
import { plain } from "./output/plain.ts";
import { fetchesLocally } from "./output/shown.ts";

const KEEPS_GOING =
  /\bwatching\b|waiting for (?:file )?changes|\b(?:press|hit|use) (?:ctrl|control|\^)[-+ ]?c\b|\blistening\b/i;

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
    return complains(evidence)
      ? skipped("long-running", "it watches files until it is stopped")
      : { status: "PASS", detail: "it watches files until it is stopped", compared: false };
  }
  const said = setting.install === "installing" ? undefined : lineMatching(plain(evidence.output), KEEPS_GOING);
  if (said) return skipped("long-running", `it runs until it is stopped: ${said}`);
  return { status: "TIMEOUT", reason: "timeout", detail: `still running after ${limit}` };
}

/** A watcher stays up whatever became of the work that it started, so only its output tells. */
export function complains({ output }: Evidence): boolean {
  return /error|crash|fail|not found|no such/i.test(output);
}
