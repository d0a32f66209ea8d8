import { hasRole } from "../../ecosystems/roles.ts";
import { hasArgument } from "../../shell/operands.ts";
import { callsProject, type Project } from "../project.ts";
import { leadIn, sameSection } from "../prose.ts";
import { isDeveloperTask, isForContributors } from "../rules/development.ts";
import type { Situation } from "../rules/rule.ts";
import { clonedUrl } from "./clone.ts";
import type { Stage } from "../../ecosystems/ecosystem.ts";
import { fetchOf, stageOf } from "./mod.ts";
import { callsEngine } from "../services.ts";

const MAX_LINES = 60;
const ANOTHER_WAY =
  /^\W*or\b|\b(?:alternativ\w+|optional\w*|instead|if you|to (?:enable|disable|update|upgrade|uninstall))\b/i;
const RANK: Record<Stage, number> = { prepare: 1, build: 2, install: 3 };

/** The recipe that begins at `start`: through its last build or install line, across adjacent blocks. */
export function recipeFrom(all: readonly Situation[], start: number, project: Project): Situation[] {
  const first = all[start];
  let reached = rankOf(first);
  let end = start + 1;
  for (let index = end; index < Math.min(all.length, start + MAX_LINES); index++) {
    const { command, block } = all[index];
    const previous = all[index - 1].block;
    const fetch = fetchOf(command, project);
    const url = clonedUrl(command);
    // What follows a server is no longer its install, whatever it builds.
    const startsApp = command.calls.some((call) => hasRole("startsApp", call));
    if (fetch?.own || url && reached > 0 || startsApp || callsEngine(command)) break;
    if (isForContributors(block) && !isForContributors(first.block)) break;
    if (block !== previous) {
      const ahead = Math.max(
        0,
        ...all.slice(index, index + MAX_LINES).filter((next) => next.block === block).map(rankOf),
      );
      const goesOn = reached < RANK.build
        ? sameSection(block, previous) || ahead > 0 && !/\b(?:usage|examples?)\b/i.test(block.headings.at(-1) ?? "")
        : sameSection(block, previous) && !ANOTHER_WAY.test(leadIn(block)) &&
          (ahead > reached || command.calls[0]?.program === "ldconfig");
      if (
        !goesOn ||
        block.tabs.some((tab) => previous.tabs.some(({ set, index }) => set === tab.set && index !== tab.index))
      ) {
        break;
      }
    }
    // Once the tool is in use, a later `make` or `chmod` belongs to an example.
    const usesTool = command.calls.some((call) =>
      callsProject(call, project.binaries) && !hasArgument(call, /^--?(?:version|help)$/)
    );
    if (usesTool && rankOf(all[index]) === 0) break;
    const rank = rankOf(all[index]);
    const entersClone = index === end && reached < RANK.build && command.calls.every((call) => call.program === "cd");
    if (rank > RANK.prepare || rank > 0 && reached < RANK.install || entersClone) end = index + 1;
    reached = Math.max(reached, rank);
  }
  return all.slice(start, end).filter((situation) => situation === first || !isTestRun(situation));
}

function isTestRun({ command }: Situation): boolean {
  return command.calls.some(isDeveloperTask) && stageOf(command) === undefined;
}

function rankOf({ command }: Situation): number {
  const stage = stageOf(command);
  return stage ? RANK[stage] : 0;
}
