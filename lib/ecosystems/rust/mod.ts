import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { installLines } from "./install.ts";
import { language } from "./language.ts";

export const rust: Ecosystem = {
  toolchain: "rust",
  // The manifest names only a minimum, which the newest release meets.
  image: () => `${OFFICIAL}/rust:1`,
  ...installLines,
  installKinds: ["cargo-install"],
  manifests: { "Cargo.toml": async () => (await import("./manifest.ts")).cargoToml },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
};
