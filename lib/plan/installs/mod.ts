import type { Repository, Toolchain } from "../../repo/repository.ts";
import type { Call, Command } from "../../shell/command.ts";
import type { Project } from "../project.ts";
import type { Fetch, Stage } from "../../ecosystems/ecosystem.ts";
import { fetchesScript } from "./script.ts";
import { ECOSYSTEMS } from "../../ecosystems/mod.ts";
import { hasArgument } from "../../shell/operands.ts";

const FETCHING = /^(?:install|i|ci|sync|tidy|download|fetch|restore)$/;

export function fetchOf(command: Command, project: Project): (Fetch & { toolchain: Toolchain }) | undefined {
  const script = fetchesScript(command, project);
  if (script) return { ...script, toolchain: "base" };
  const fetches = command.calls.flatMap((call) =>
    ECOSYSTEMS.flatMap(({ fetches, toolchain }) => {
      const fetch = fetches?.(call, project);
      return fetch ? { ...fetch, toolchain } : [];
    })
  );
  return fetches.find((fetch) => fetch.own) ?? fetches[0];
}

/** The furthest that any of its calls takes a checkout. */
export function stageOf(command: Command): Stage | undefined {
  const stages = command.calls.flatMap((call) => ECOSYSTEMS.map((ecosystem) => ecosystem.builds?.(call)));
  return (["install", "build", "prepare"] as const).find((stage) => stages.includes(stage));
}

/** A package manager's line that downloads from its own registry, and does nothing else that a network could serve. */
export function fetchesDependencies(command: Command, { repository }: { repository: Repository }): boolean {
  const project = { repository, names: new Set<string>(), binaries: new Set<string>(), introduction: "" };
  const fetches = (call: Call) =>
    ECOSYSTEMS.some((one) =>
      one.languages && one.manifests && one.programs.test(call.program) &&
      (one.fetches?.(call, project) || one.builds?.(call) && (call.args.length === 0 || hasArgument(call, FETCHING)))
    );
  return !/:\/\/|git@|github:/.test(command.text) && command.calls.some(fetches) &&
    command.calls.every((call) => fetches(call) || call.program === "cd");
}

/** The toolchain that some commands need. Where they name none, as a bare `make` does, the nearest manifest decides. */
export function toolchainFor(commands: readonly Command[], repository: Repository, folder = ""): Toolchain {
  const programs = commands.flatMap((command) => command.calls.map((call) => call.program));
  const named = ECOSYSTEMS.filter((ecosystem) =>
    !ecosystem.lookUp && programs.some((name) => ecosystem.programs.test(name))
  )
    .map((ecosystem) => ecosystem.toolchain);
  const declaredIn = (place: string) =>
    ECOSYSTEMS.map(({ toolchain }) => toolchain).filter((toolchain) =>
      repository.manifests.some((manifest) => manifest.folder === place && manifest.toolchain === toolchain)
    );
  const standsAlone = repository.files.has(`${folder}/Makefile`);
  const declared = [...declaredIn(folder), ...standsAlone ? [] : declaredIn("")];
  // A C project often keeps bindings for other languages beside its Makefile.
  const isNative = [...repository.files].some((path) => /^(?:src\/)?[^/]+\.(?:c|cc|cpp)$/.test(path));
  return named.find((toolchain) => declared.includes(toolchain)) ?? named[0] ??
    (isNative && programs.includes("make") ? "base" : declared[0] ?? "base");
}
