import { posix } from "node:path";
import type { Project } from "../../plan/project.ts";
import { type InstallLines, isLocalPath, isOwnUrl, positionals, wordsOf } from "../ecosystem.ts";

const VALUED = /^-(?:o|C|tags|ldflags|gcflags|mod|p)$/;

function isRemote(path: string): boolean {
  return !isLocalPath(path) && /^[\w-]+\.[\w.-]+\//.test(path);
}

function withoutVersion(path: string): string {
  return path.replace(/@.*/, "").replace(/\/v\d+(?=\/|$)/, "");
}

/** The folder that an import path means, if it is one of ours. */
function ownFolder(path: string, project: Project): string | undefined {
  const wanted = `${withoutVersion(path)}/`;
  for (const { toolchain, name, folder } of project.repository.manifests) {
    const module = `${withoutVersion(name ?? "")}/`;
    if (toolchain === "go" && name && wanted.startsWith(module)) {
      return posix.join(folder, wanted.slice(module.length), ".");
    }
  }
}

function isProgram(path: string, project: Project): boolean {
  const folder = ownFolder(path, project);
  const { files, read } = project.repository;
  const sources = [...files].filter((file) => posix.dirname(file) === folder && /(?<!_test)\.go$/.test(file));
  return sources.length > 0 && sources.slice(0, 5).every((file) => /^package main\b/m.test(read(file) ?? ""));
}

export const installLines: InstallLines = {
  programs: /^go$/,
  fetches(call, project) {
    if (call.program !== "go") return undefined;
    const [verb, ...paths] = positionals(wordsOf(call), VALUED);
    const modules = paths.filter(isRemote);
    if ((verb !== "install" && verb !== "get") || modules.length === 0) return undefined;
    // `go get` once installed programs, and a README that still says so is broken.
    const installsProgram = verb === "install" || modules.some((path) => isProgram(path, project));
    const own = modules.some((path) =>
      ownFolder(path, project) !== undefined || isOwnUrl(`https://${withoutVersion(path)}`, project)
    );
    return { kind: installsProgram ? "go-install" : "library-install", modules, own };
  },
  builds(call) {
    if (call.program !== "go") return undefined;
    const [verb, ...paths] = positionals(wordsOf(call), VALUED);
    if (verb === "install") return paths.some(isRemote) ? "prepare" : "install";
    if (verb === "build") return "build";
    if (verb === "generate" || verb === "get" || verb === "mod" && paths[0] !== "init") return "prepare";
  },
};

/** From version 2 on, a module's path ends in its major version, and one without it gets an old release or none. */
export function currentName(module: string, own: readonly string[]): string | undefined {
  const [path, version = "latest"] = module.split("@");
  const bare = withoutVersion(path);
  const holders = own.filter((name) => `${bare}/`.startsWith(`${withoutVersion(name)}/`));
  const [name] = holders;
  // A module inside another has versions of its own.
  if (holders.length !== 1 || !/\/v\d+$/.test(name) || `${path}/`.startsWith(`${name}/`)) return undefined;
  const majorOf = (text: string) => Number(text.match(/\/v(\d+)(?:\/|$)/)?.[1] ?? 1);
  if (version !== "latest" || majorOf(path) > majorOf(name) || !/^[\w./-]+$/.test(path)) return undefined;
  return name + bare.slice(withoutVersion(name).length) + module.slice(path.length);
}
