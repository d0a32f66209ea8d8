import { type InstallLines, isOwnPackage, positionals, wordsOf } from "../ecosystem.ts";

const VALUED =
  /^(?:-[FjpZ]|--(?:version|vers|git|branch|tag|rev|path|root|features|bin|example|target|profile|jobs|rename))$/;

export const installLines: InstallLines = {
  programs: /^(?:cargo|rustc)$/,
  fetches(call, project) {
    if (call.program !== "cargo") return undefined;
    const words = wordsOf(call);
    const [verb, ...crates] = positionals(words, VALUED);
    if (verb !== "install" && verb !== "add") return undefined;
    const git = words.flatMap((word, index) =>
      words[index - 1] === "--git" ? word : word.match(/^--git=(.*)/)?.[1] ?? []
    );
    const modules = [...git, ...crates];
    if (modules.length === 0 || words.some((word) => word.startsWith("--path"))) return undefined;
    const own = modules.some((module) => isOwnPackage(module.replace(/(?<=^[\w-]+)@[\d^~=].*/, ""), project));
    return { kind: verb === "add" ? "library-install" : "cargo-install", modules, own };
  },
  builds(call) {
    if (call.program !== "cargo") return undefined;
    const words = wordsOf(call);
    const [verb, ...crates] = positionals(words, VALUED);
    if (verb === "install") {
      return crates.length === 0 || words.some((word) => word.startsWith("--path")) ? "install" : "prepare";
    }
    if (verb === "build" || verb === "b") return "build";
  },
};
