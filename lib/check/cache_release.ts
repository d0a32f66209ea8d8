import type { Install } from "../plan/plan.ts";
import type { Repository } from "../repo/repository.ts";
import { quote } from "../shell/quote.ts";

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
  const fromGit = install.modules.some(gitUrl) && install.toolchain === "rust";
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
  switch (toolchain) {
    case "go": {
      const [path, version = "latest"] = module.split("@");
      const own = repository.manifests.filter(({ name }) => name && `${path}/`.startsWith(`${name}/`)).at(-1)?.name;
      // Which part of a package's path is its module is known only for the repository's own.
      const parts = path.split("/");
      const candidates = own ? [own] : parts.slice(1).map((_, cut) => parts.slice(0, parts.length - cut).join("/"));
      return `{ ${candidates.map((name) => `go list -m ${quote(`${name}@${version}`)}`).join(" || ")}; }`;
    }
    case "rust":
      return `cargo info --color never ${quote(module.replace(/@.*/, ""))} | grep '^version:'`;
    case "node":
      return `npm view --json ${quote(module.replace(/(?<=.)@.*/, ""))} dist-tags versions | sha256sum`;
    case "python":
      return `python3 -m pip index versions --pre ${quote(module.split(/[^\w.-]/)[0])} | grep '^Available'`;
  }
}
