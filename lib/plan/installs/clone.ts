import { posix } from "node:path";
import { packageKey } from "../../repo/package_key.ts";
import type { Command } from "../../shell/command.ts";
import type { Project } from "../project.ts";
import { isOwnUrl, positionals, wordsOf } from "../../ecosystems/ecosystem.ts";

const VALUED = /^(?:-[bocj]|--(?:branch|depth|origin|config|jobs|filter))$/;

/** The URL that a command clones. */
export function clonedUrl(command: Command): string | undefined {
  const words = command.calls.filter((call) => call.program === "git").map((call) =>
    positionals(wordsOf(call), VALUED)
  );
  return words.find(([verb]) => verb === "clone")?.[1];
}

/**
 * `own` is served from the working tree. A `namesake` has the project's name at another address: it is the project's
 * install too, but cloned for real, so that a wrong address is caught.
 */
export function kinship(url: string, project: Project): "own" | "namesake" | undefined {
  if (isOwnUrl(url, project)) return "own";
  if (!project.names.has(packageKey(posix.basename(url, ".git")))) return undefined;
  return project.repository.identity.urls.length === 0 ? "own" : "namesake";
}
