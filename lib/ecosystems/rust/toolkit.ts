import { quote } from "../../shell/quote.ts";
import type { Toolkit } from "../toolkit.ts";
import { driver } from "./driver.ts";
import { packRust } from "./pack.ts";

/** Nobody times these programs, and a full optimisation takes several times as long. */
const QUICKLY = "--config profile.release.opt-level=1 --config profile.release.lto=false";

export const toolkit: Toolkit = {
  drivers: { rust: driver },
  pack: packRust,
  buildLine: ({ folder }) => ({ text: `cargo install --path ${quote(folder || ".")} ${QUICKLY}` }),
  releaseQuery: (module) => `cargo info --color never ${quote(module.replace(/@.*/, ""))} | grep '^version:'`,
  takesGitFlag: true,
  newProject: { cargo: "cargo init --name reader --vcs none" },
  userFolders: [".cargo/bin"],
  imageRepairs: [`[ -z "$CARGO_HOME" ] || [ -e ~/.cargo ] || { ln -s "$CARGO_HOME" ~/.cargo; touch ~/.cargo/env; }`],
  caVariables: ["CARGO_HTTP_CAINFO"],
  offline: { CARGO_NET_RETRY: "0" },
  jobVariables: ["CARGO_BUILD_JOBS", "RAYON_NUM_THREADS"],
  caches: { users: /^cargo$/, downloaded: `"\${CARGO_HOME:-$HOME/.cargo}"/registry` },
};
