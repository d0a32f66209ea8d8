import { posix } from "node:path";
import { packageKey } from "../../repo/package_key.ts";
import { operands } from "../../shell/operands.ts";
import type { Ecosystem } from "../ecosystem.ts";

export const brew: Ecosystem = {
  toolchain: "brew",
  image: () => "ghcr.io/homebrew/brew:latest",
  installKinds: ["brew"],
  programs: /^brew$/,
  fetches(call, project) {
    const words = operands(call);
    const [verb, ...modules] = words[0] === "cask" ? words.slice(1) : words;
    if (call.program !== "brew" || verb !== "install" || modules.length === 0) return undefined;
    // Formulas are often named apart from a namesake: `tool-cli`, `go-tool`.
    const own = modules.some((module) => {
      const formula = `-${packageKey(posix.basename(module).replace(/@.*/, ""))}-`;
      return [...project.names].some((name) => formula.includes(`-${name}-`));
    });
    return { kind: "brew", modules, own };
  },
  lookUp: async (...given) => await (await import("./look_up.ts")).lookUpBrew(...given),
  roles: {
    addsSource: /brew (?:tap|trust)/,
  },
};
