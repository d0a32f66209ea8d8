import { remembered } from "../../remembered.ts";
import type { Call } from "../../shell/command.ts";
import { hasArgument, operands } from "../../shell/operands.ts";
import { callsProject, type Project } from "../project.ts";
import { surroundings } from "../prose.ts";
import type { Rule } from "./rule.ts";

const WATCHER =
  /\b(?:re-?(?:start|run|load|build|execut)\w*|runs?)\b[^.]{0,80}\b(?:when(?:ever)?|on|upon|as)\b[^.]{0,40}\b(?:changes?|modifi)|\bwatch(?:es|ing)? (?:a |your |the |for )?(?:\w+ )?(?:files?|director|folder|path|changes)|\bfile watcher\b|\blive[- ]reload/i;
const UNTIL_STOPPED =
  /\buntil (?:you (?:stop|quit|press|interrupt)|(?:it is )?(?:stopped|interrupted|killed))|\bruns? forever\b/i;
const QUESTION = /^(?:-[hvV]|--?(?:help|version)|help|version|init)$/;

/** Servers are not skipped: one that opens a port is left running for the lines after it. */
export const longRunning: Rule = ({ command, block, siblings, project }) => {
  if (command.background || /\btimeout \d/.test(command.text)) return undefined;
  const skip = (detail: string) => ({ reason: "long-running", detail } as const);
  if (/^while (?:true|:)\s*[;\n]/.test(command.text) && !/\b(?:break|exit)\b/.test(command.text)) {
    return skip("an endless loop");
  }
  for (const call of command.calls.filter((call) => !hasArgument(call, QUESTION) && call.pipedTo !== "head")) {
    if (follows(call)) return skip(`${call.program} watches until it is stopped`);
    if (!callsProject(call, project.binaries) || hasArgument(call, /^(?:serve|server|start|--port\b.*)$/)) continue;
    if (isWatcher(project)) return skip(`the README says that ${call.program} watches for changes`);
    const prose = siblings.length === 1 && surroundings(block);
    if (prose && UNTIL_STOPPED.test(prose) && !/\bserv|\bport\b|\blisten/i.test(prose)) {
      return skip("the prose says that it runs until it is stopped");
    }
  }
};

const isWatcher = remembered(({ introduction }: Project) => WATCHER.test(introduction.split(/(?<=\.)\s/, 2).join(" ")));

function follows(call: Call): boolean {
  if (call.program === "watch") return true;
  if (/^(?:tail|journalctl)$/.test(call.program)) return hasArgument(call, /^-\w*[fF]$|^--follow/);
  if (call.program === "ping") return !hasArgument(call, /^-c/);
  const [first, second] = operands(call);
  return hasArgument(call, /^--watch$/) || (first === "run" ? second : first) === "watch";
}
