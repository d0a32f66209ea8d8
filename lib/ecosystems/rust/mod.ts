import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { installLines } from "./install.ts";
import { language } from "./language.ts";

export const rust: Ecosystem = {
  toolchain: "rust",
  title: /Rust/,
  // The manifest names only a minimum, which the newest release meets.
  image: () => `${OFFICIAL}/rust:1`,
  ...installLines,
  installKinds: ["cargo-install"],
  manifests: { "Cargo.toml": async () => (await import("./manifest.ts")).cargoToml },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  debianPackages: /^(?:cargo|rustc|rustup)$/,
  roles: {
    known: /cargo|rustc|rustup/,
    packageManager: /cargo/,
    taskRunner: /cargo/,
    contributorsTool: /rustup (?:target|component)/,
    makesProject: /cargo (?:init|new)/,
    runsFolder: /cargo (?:run|build|test)/,
    startsApp: /cargo run/,
    installsToolchain: /rustup/,
  },
};
