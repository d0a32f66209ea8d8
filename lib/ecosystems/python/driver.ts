import { quote } from "../../shell/quote.ts";
import { askKernel, type Driver } from "../driver.ts";
import PYTHON_KERNEL from "./guest/kernel.py" with { type: "text" };
import FINDER from "./guest/installed_first.py" with { type: "text" };
import UNREACHED from "./guest/unreached.py" with { type: "text" };
import CLIENT from "../guest/client.sh" with { type: "text" };

/** The copy has no git history, from which many builds take their version. */
const ANY_VERSION = "SETUPTOOLS_SCM_PRETEND_VERSION=999 PDM_BUILD_SCM_VERSION=999 PBR_VERSION=999";

const SITE = `python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))'`;

export const driver: Driver = {
  files: { "client.sh": CLIENT, "kernel.py": PYTHON_KERNEL, "unreached.py": UNREACHED },
  command: (request) => askKernel(request, "kernel.py", ["python3", "python"]),
  programs: /^(?:python[\d.]*|pytest)$/,
  provide({ tree, checkout, project, built, ownModules, programs, wanted }) {
    const finder = FINDER.replace('[], ""', () => `${JSON.stringify(ownModules)}, ${JSON.stringify(tree)}`);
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
