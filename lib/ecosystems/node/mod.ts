import { satisfies } from "verkit";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { installLines } from "./install.ts";
import { javascript, typescript } from "./language.ts";

/** The usual tag first, then those to fall back on for a manifest that rules it out. */
const TAGS = ["24", "26", "22", "20", "18"];

export const node: Ecosystem = {
  toolchain: "node",
  title: /Node(?:\.?js)?/,
  image: (requires = "*") => `${OFFICIAL}/node:${TAGS.find((tag) => satisfies(`${tag}.99.99`, requires)) ?? TAGS[0]}`,
  ...installLines,
  installKinds: ["npm-install", "yarn-install", "pnpm-install"],
  manifests: { "package.json": async () => (await import("./manifest.ts")).packageJson },
  languages: [javascript, typescript],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  debianPackages: /^(?:nodejs|npm)$/,
  roles: {
    known: /node|np[mx]|yarn|pnpm|bunx?|deno|corepack|nvm|tsc/,
    interpreter: /node/,
    launcher: /npx|bunx|(?:pnpm|yarn) (?:dlx|exec)/,
    prompt: /node|deno/,
    packageManager: /npm|yarn|pnpm/,
    taskRunner: /npm|yarn|pnpm|bun|deno/,
    contributorsTool: /changeset/,
    maintainsCheckout: /npm (?:ci|version \w\S*)/,
    makesProject: /(?:npm|yarn|pnpm) init/,
    runsFolder: /(?:npm|yarn|pnpm) (?:start|test|run)/,
    startsApp:
      /(?:npm|yarn|pnpm|bun) (?:run )?(?:start|dev|serve)\b\S*|node (?:\S*\/)?(?:examples?\/|app|server|index)\S*/,
    installsToolchain: /nvm|fnm/,
  },
};
