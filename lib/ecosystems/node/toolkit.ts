import { quote } from "../../shell/quote.ts";
import { withoutTag } from "../roles.ts";
import type { Toolkit } from "../toolkit.ts";
import { javascript, typescript } from "./driver.ts";
import { launchingInstalled } from "./launchers.ts";
import { packNode } from "./pack.ts";
import { unknownWord } from "./tasks.ts";

/** Older versions of pnpm put programs in it, and newer ones in its `bin`. */
const PNPM_HOME = ".local/share/pnpm";
const NEW_PROJECT = `echo '{"name": "reader-project", "private": true}' > package.json`;

/** By default npm waits five minutes on a silent connection. */
const fromNpm = (name: string, spec = name) => (scratch: string) =>
  `npm install -g --fetch-timeout 30000 --prefix ${quote(`${scratch}/${name}`)} ${spec} && ` +
  `ln -s ${quote(`${scratch}/${name}/bin/${name}`)} ${quote(`${scratch}/bin/`)}`;

/** npm installs into the nearest folder that has a package.json or a node_modules, and must not find the driver's link. */
const STAY_IN_FOLDER = `(
  for ((up = 0; up < 99; up++)); do [ -e package.json ] || [ -e node_modules ] || cd ..; done
  [ -e package.json ] || [ ! -L node_modules ]
) || mkdir -p node_modules`;

export const toolkit: Toolkit = {
  drivers: { javascript, typescript },
  pack: packNode,
  launcher: "npx",
  launchInstalled: launchingInstalled,
  beforeFetching: ({ calls }) =>
    calls.some(({ program }) => /^(?:npm|yarn|pnpm)$/.test(program)) ? STAY_IN_FOLDER : undefined,
  buildLine: ({ name }) => ({ text: `npm install -g ${quote(name!)}`, byName: true }),
  unknownWord,
  taskFiles: { grunt: /^gruntfile/i, gulp: /^gulpfile/i },
  releaseQuery: (module) => `npm view --json ${quote(withoutTag(module))} dist-tags versions | sha256sum`,
  newProject: { npm: NEW_PROJECT, yarn: NEW_PROJECT, pnpm: NEW_PROJECT },
  installers: { yarn: fromNpm("yarn", "yarn@1"), pnpm: fromNpm("pnpm") },
  userFolders: [".yarn/bin", PNPM_HOME, `${PNPM_HOME}/bin`],
  environment: [`export PNPM_HOME="$HOME/${PNPM_HOME}" npm_config_update_notifier=false`],
  // `npm install -g yarn` refuses to replace links that are not npm's.
  imageRepairs: [`find /usr/local/bin -name 'yarn*' -lname '/opt/*' -exec mv {} /usr/bin/ ';' || :`],
  caVariables: ["NODE_EXTRA_CA_CERTS", "DENO_CERT"],
  offline: { npm_config_fetch_retries: "0" },
  caches: { users: /^np[mx]$/, downloaded: "~/.npm/_cacache" },
};
