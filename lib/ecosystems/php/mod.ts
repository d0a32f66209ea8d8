import { operands } from "../../shell/operands.ts";
import { type Ecosystem, isOwnPackage, OFFICIAL } from "../ecosystem.ts";
import { php as language } from "./language.ts";

export const php: Ecosystem = {
  toolchain: "php",
  image: () => `${OFFICIAL}/php:8-cli`,
  programs: /^(?:php|composer)$/,
  fetches(call, project) {
    const [verb, ...packages] = operands(call);
    if (call.program !== "composer" || verb !== "require" || packages.length === 0) return undefined;
    return {
      kind: "library-install",
      modules: packages,
      own: packages.some((name) => isOwnPackage(name.split(":")[0], project)),
    };
  },
  builds: (call) => call.program === "composer" && operands(call)[0] === "install" ? "prepare" : undefined,
  manifests: { "composer.json": async () => (await import("./manifest.ts")).composerJson },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  roles: {
    known: /php|composer/,
    interpreter: /php/,
  },
};
