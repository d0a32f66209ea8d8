import { satisfies } from "verkit";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { installLines } from "./install.ts";
import { javascript, typescript } from "./language.ts";

/** The usual tag first, then those to fall back on for a manifest that rules it out. */
const TAGS = ["24", "26", "22", "20", "18"];

export const node: Ecosystem = {
  toolchain: "node",
  image: (requires = "*") => `${OFFICIAL}/node:${TAGS.find((tag) => satisfies(`${tag}.99.99`, requires)) ?? TAGS[0]}`,
  ...installLines,
  installKinds: ["npm-install", "yarn-install", "pnpm-install"],
  manifests: { "package.json": async () => (await import("./manifest.ts")).packageJson },
  languages: [javascript, typescript],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
};
