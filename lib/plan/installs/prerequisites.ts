import { ECOSYSTEMS, isLookedUp } from "../../ecosystems/mod.ts";
import { hasRole } from "../../ecosystems/roles.ts";
import { packageKey } from "../../repo/package_key.ts";
import { operands } from "../../shell/operands.ts";
import { DEBIAN_MANAGERS } from "../../shell/programs.ts";
import type { Project } from "../project.ts";
import { sameSection } from "../prose.ts";
import type { Situation } from "../rules/rule.ts";
import { clonedUrl } from "./clone.ts";
import { fetchOf } from "./mod.ts";

const LOOK_BACK = 12;
/** Every install is compared with each of them. */
const MOST_APT_LINES = 100;
const SETS_UP = /^(?:mkdir|cd|export|source|\.|)$/;
const MAKES_ENVIRONMENT = /\bvenv\b|virtualenv|\/activate\b/;

/** The lines before an install that set the scene for it: in its block, or in its section a virtual environment or the folder to clone into. */
export function prerequisitesOf(all: readonly Situation[], index: number, project: Project): Situation[] {
  const { block, command: lead } = all[index];
  const clonesHere = clonedUrl(lead) !== undefined && / \.\/?$/.test(lead.text);
  return all.slice(Math.max(0, index - LOOK_BACK), index).filter(({ command, block: other }) => {
    const fetch = fetchOf(command, project);
    if (fetch) return other === block && !fetch.own && !isLookedUp(fetch) && fetch.kind !== "script-install";
    const setsUp = command.calls.every((call) => SETS_UP.test(call.program) || hasRole("makesProject", call));
    const isNeeded = MAKES_ENVIRONMENT.test(command.text) || clonesHere;
    return setsUp && (other === block || sameSection(other, block) && isNeeded);
  });
}

/** The Debian packages that a document installs for something other than the project itself. */
export function debianNeeds(
  all: readonly Situation[],
  project: Project,
): { block: Situation["block"]; packages: string[] }[] {
  return all.filter(({ command }) => command.calls.some((call) => DEBIAN_MANAGERS.has(call.program))).slice(
    0,
    MOST_APT_LINES,
  ).flatMap(({ command, block }) => {
    const named = command.calls.filter((call) => DEBIAN_MANAGERS.has(call.program)).map(operands)
      .flatMap(([verb, ...packages]) => verb === "install" ? packages : []);
    const isProject = (name: string) => packageKey(name).split("/")[0].replace(/^python3-/, "");
    const packages = named.filter((name) =>
      /^[a-z0-9][a-z0-9+.-]+$/.test(name) && !ECOSYSTEMS.some(({ debianPackages }) => debianPackages?.test(name))
    );
    return packages.length === 0 || named.some((name) => project.names.has(isProject(name))) ? [] : { block, packages };
  });
}
