import { type Ecosystem, isOwnPackage, positionals, wordsOf } from "../ecosystem.ts";
import { csharp } from "./language.ts";

const VALUED =
  /^(?:-[vsfoc]|--(?:version|source|add-source|framework|tool-path|configfile|project|output|configuration))$/;

export const dotnet: Ecosystem = {
  toolchain: "dotnet",
  // An SDK builds for earlier releases too.
  image: () => "mcr.microsoft.com/dotnet/sdk:10.0",
  programs: /^dotnet$/,
  installKinds: ["dotnet-install"],
  fetches(call, project) {
    if (call.program !== "dotnet") return undefined;
    const phrase = positionals(wordsOf(call), VALUED).join(" ");
    const [, tool, name] = phrase.match(/^(?:(tool install)|add package|package add) (\S+)$/) ?? [];
    if (!name) return undefined;
    const own = isOwnPackage(name.split("@")[0], project);
    return { kind: tool ? "dotnet-install" : "library-install", modules: [name], own };
  },
  builds(call) {
    const [verb] = call.program === "dotnet" ? wordsOf(call) : [];
    return verb === "restore" ? "prepare" : /^(?:build|pack|publish)$/.test(verb) ? "build" : undefined;
  },
  manifests: { "*.csproj": async () => (await import("./manifest.ts")).csproj },
  languages: [csharp],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  roles: {
    known: /dotnet/,
    launcher: /dotnet tool run/,
    packageManager: /dotnet/,
    taskRunner: /dotnet/,
    makesProject: /dotnet new/,
    runsFolder: /dotnet (?:run|build|test)/,
    startsApp: /dotnet (?:run|watch)/,
  },
};
