import { quote } from "../../shell/quote.ts";
import { askKernel, type Driver } from "../driver.ts";
import PYTHON_KERNEL from "./guest/kernel.py" with { type: "text" };
import CLIENT from "../guest/client.sh" with { type: "text" };

/** Loaded by every interpreter: the project's modules are looked for outside the checkout first. */
const FINDER = String.raw`import os, sys
from importlib.machinery import PathFinder

class Installed:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in OWN:
            outside = [entry for entry in sys.path
                       if "-packages" in entry or not (os.path.abspath(entry) + "/").startswith(TREE + "/")]
            return PathFinder.find_spec(name, outside)

sys.meta_path.insert(0, Installed)
`;

/** The copy has no git history, from which many builds take their version. */
const ANY_VERSION = "SETUPTOOLS_SCM_PRETEND_VERSION=999 PDM_BUILD_SCM_VERSION=999 PBR_VERSION=999";

const SITE = `python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))'`;

export const driver: Driver = {
  files: { "client.sh": CLIENT, "kernel.py": PYTHON_KERNEL },
  command: (request) => askKernel(request, "kernel.py", ["python3", "python"]),
  programs: /^(?:python[\d.]*|pytest)$/,
  provide({ tree, checkout, project, built, ownModules, programs, wanted }) {
    const finder = `OWN, TREE = ${JSON.stringify(ownModules)}, ${JSON.stringify(tree)}\n${FINDER}`;
    const isFound =
      `import importlib.util as u, sys; sys.exit(not any(u.find_spec(n.split(".")[0]) for n in sys.argv[1:]))`;
    return [
      // uv, Poetry and PDM install into an environment of the project's.
      `for venv in ${quote(project)}/.venv ${quote(checkout)}/.venv "$(cd ${
        quote(project)
      } && poetry env info -p)"; do`,
      `  if [ -f "$venv/pyvenv.cfg" ]; then export PATH="$venv/bin:$PATH"; break; fi`,
      `done`,
      `cd /; site=$(${SITE}); mkdir -p "$site"`,
      // So do pipx and `uv tool`, beside the program.
      ...programs.map((program) =>
        `ls -d "$(dirname "$(realpath "$(type -P ${
          quote(program)
        })")")"/../lib/python*/site-packages >> "$site/tool.pth"`
      ),
      wanted && ownModules.length > 0
        ? `python3 -c ${quote(isFound)} ${ownModules.map(quote).join(" ")} || ${ANY_VERSION} python3 -m pip install ${
          quote(checkout)
        }`
        : "",
      built ? "" : `printf %s ${quote(finder)} > "$site/_installed_first.py"`,
      built ? "" : `echo 'import _installed_first' > "$site/installed_first.pth"`,
    ].join("\n");
  },
};
