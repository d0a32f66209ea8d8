import { quote } from "../../shell/quote.ts";
import type { Toolkit } from "../toolkit.ts";
import { driver } from "./driver.ts";
import { launchingInstalled } from "./launchers.ts";
import { packPython } from "./pack.ts";
import { unknownWord } from "./tasks.ts";

const fromPip = (name: string, spec = name) => (scratch: string) => {
  const bin = `${scratch}/${name}/bin`;
  const folder = quote(`${scratch}/${name}`);
  // Giving the environment a pip of its own takes seconds, and only a pip from before 2022 needs that.
  const quickly =
    `python3 -m venv --without-pip ${folder} && python3 -m pip --python ${folder} install -q --no-compile`;
  const slowly = `python3 -m venv ${folder} && ${quote(`${bin}/pip`)} install -q`;
  return `{ ${quickly} ${quote(spec)} || { ${slowly} ${quote(spec)}; }; } && ` +
    `ln -s ${quote(bin)}/${name}* ${quote(`${scratch}/bin/`)}`;
};

export const toolkit: Toolkit = {
  drivers: { python: driver },
  pack: packPython,
  launchInstalled: launchingInstalled,
  buildLine: ({ name }) => ({ text: `python3 -m pip install ${quote(name!)}`, byName: true }),
  unknownWord,
  taskFiles: { tox: /^tox\./, nox: /^noxfile/ },
  releaseQuery: (module) =>
    `python3 -m pip index versions --pre ${quote(module.split(/[^\w.-]/)[0])} | grep '^Available'`,
  newProject: { uv: "uv init --bare --name reader", poetry: "poetry init -n --name reader", pdm: "pdm init -n" },
  installers: {
    "pipx": fromPip("pipx"),
    "uv": fromPip("uv"),
    "poetry": fromPip("poetry"),
    // With the dependencies that it was released with: their newest releases can break it.
    "pdm": fromPip("pdm", "pdm[locked]"),
    "hatch": fromPip("hatch"),
    "pipenv": fromPip("pipenv"),
    // Python has not come with setuptools since 3.12, but a reader's pip from Debian does.
    "setup.py": () => "python3 -c 'import setuptools' || python3 -m pip install -q setuptools",
  },
  // Debian's python3-* packages serve the reader's Python.
  imageRepairs: [
    `(for site in /usr/local/lib/python3*/site-packages; do [ ! -d $site ] || echo /usr/lib/python3/dist-packages > $site/debian.pth; done)`,
  ],
  caVariables: ["PIP_CERT", "REQUESTS_CA_BUNDLE"],
  offline: { PIP_RETRIES: "0" },
  jobVariables: ["PYTHON_CPU_COUNT"],
  caches: { users: /^(?:pip|python)/, built: "~/.cache/pip" },
};
