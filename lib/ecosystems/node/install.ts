import type { Call } from "../../shell/command.ts";
import { type InstallLines, isLocalPath, isOwnPackage, positionals, wordsOf } from "../ecosystem.ts";

const KINDS = new Map([["npm", "npm-install"], ["yarn", "yarn-install"], ["pnpm", "pnpm-install"]] as const);
const VALUED = /^(?:--(?:prefix|registry|tag|location|workspace|filter)|-[wC])$/;
const ADDS = /^(?:install|i|in|add)$/;

function readLine(call: Call) {
  const kind = KINDS.get(call.program as "npm");
  if (!kind) return undefined;
  const words = wordsOf(call);
  const named = positionals(words, VALUED);
  const [verb = "install", ...packages] = named[0] === "global" ? named.slice(1) : named;
  const global = named[0] === "global" || /(?:^| )(?:-g|--global|--location[= ]global)(?: |$)/.test(words.join(" "));
  return { kind, verb, packages, global, asksVersion: words.some((word) => /^(?:-v|--version)$/.test(word)) };
}

export const installLines: InstallLines = {
  programs: /^(?:npm|npx|node|yarn|pnpm|corepack)$/,
  fetches(call, project) {
    const line = readLine(call);
    if (!line || !ADDS.test(line.verb) || line.packages.length === 0 || line.packages.some(isLocalPath)) {
      return undefined;
    }
    const own = line.packages.some((spec) =>
      isOwnPackage(spec.replace(/(?<=^@?[\w./-]+)@[^:]*$/, "").replace(/^(?=[\w-]+\/[\w.-]+$)/, "github:"), project)
    );
    return { kind: line.global ? line.kind : "library-install", modules: line.packages, own };
  },
  builds(call) {
    if (call.program === "corepack") return "prepare";
    const line = readLine(call);
    if (!line || line.asksVersion) return undefined;
    const { verb, packages, global } = line;
    if (verb === "link") return "install";
    if (ADDS.test(verb) || verb === "ci") return global && packages.every(isLocalPath) ? "install" : "prepare";
    const script = verb === "run" || verb === "run-script" ? packages[0] : verb;
    if (/^(?:build|compile|bundle|pack|bootstrap|setup)\b/.test(script ?? "")) return "build";
  },
};
