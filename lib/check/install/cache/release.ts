import type { Install } from "../../../plan/plan.ts";
import type { Repository } from "../../../repo/repository.ts";
import { quote } from "../../../shell/quote.ts";
import { toolkitOf } from "../../../ecosystems/toolkits.ts";

/** The line names a registry of its own, which the queries below would not ask. */
const OWN_REGISTRY = /\s(?:-[if]|--(?:(?:extra-|default-)?index(?:-url)?|registry|find-links|tag|pip-args))[\s=]/;
/** The same, in a variable or a setting. The queries run before the install's lines, and so without it. */
const SETS_REGISTRY =
  /\b(?:npm_config_\w*registry|YARN_\w*REGISTRY\w*|(?:PIP|UV)_\w*(?:INDEX\w*|FIND_LINKS)|GOPROXY|CARGO_REGISTR\w+)=|\bconfig set \S*(?:registry|index-url)\b/i;

/**
 * A script whose output changes when a published install would get another release. Undefined where nothing can tell,
 * as for an install script or a formula.
 */
export function releaseQuery(install: Install, repository: Repository): string | undefined {
  if (install.kind === "script-install" || OWN_REGISTRY.test(install.cmd)) return undefined;
  if (install.lines.some(({ command }) => SETS_REGISTRY.test(command.text))) return undefined;
  const fromGit = install.modules.some(gitUrl) && toolkitOf(install.toolchain).takesGitFlag;
  const queries = install.modules.filter((module) => !fromGit || gitUrl(module))
    .map((module) => queryFor(module, install, repository));
  if (queries.length === 0 || queries.includes(undefined)) return undefined;
  // Inside a project, a package manager answers with what the project has locked.
  return [`set -o pipefail`, `cd /`, ...queries].join(" && ");
}

function gitUrl(module: string): string | undefined {
  const url = module.replace(/^git\+/, "").replace(/^github:/, "https://github.com/").replace(/#.*|@[^/:]*$/, "");
  return /^(?:\w+:\/\/|[\w.-]+@[\w.-]+:)/.test(url) ? url : undefined;
}

function queryFor(module: string, { kind, toolchain }: Install, repository: Repository): string | undefined {
  const url = kind === "git-clone" ? module : gitUrl(module);
  if (url) {
    const overHttps = url.replace(/^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)[:/]/, "https://$1/");
    return `git ls-remote --heads --tags -- ${quote(overHttps)} | sha256sum`;
  }
  return toolkitOf(toolchain).releaseQuery?.(module, repository);
}
