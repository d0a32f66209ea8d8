import { posix } from "node:path";
import type { Call } from "../../shell/command.ts";
import { hasArgument } from "../../shell/operands.ts";
import type { InstallKind } from "../../plan/plan.ts";
import { type InstallLines, isLocalPath, isOwnPackage, positionals, wordsOf } from "../ecosystem.ts";

const VALUED =
  /^(?:-[rcifmtp]|--(?:requirement|constraint|(?:extra-)?index-url|find-links|target|prefix|python|with|group|extra|(?:no|only)-binary|upgrade-strategy|suffix|pip-args))$/;

const INSTALLERS: readonly (readonly [RegExp, InstallKind])[] = [
  [/^(?:pip[\d.]*|uv pip) install$/, "pip-install"],
  [/^pipx install$/, "pipx-install"],
  [/^uv tool install$/, "uv-install"],
  [/^(?:uv|poetry|pdm) add$/, "library-install"],
];

/** `python -m pip` is pip. */
function moduleOf({ program, args }: Call): string {
  const name = posix.basename(program);
  return /^(?:python[\d.]*|py)$/.test(name) && args[0]?.value === "-m" ? args[1]?.value ?? name : name;
}

function readLine(call: Call): { kind: InstallKind; packages: string[] } | undefined {
  if (!hasArgument(call, /^(?:install|add)$/)) return undefined;
  const words = [moduleOf(call), ...positionals(wordsOf(call), VALUED)];
  for (const length of [2, 3]) {
    const kind = INSTALLERS.find(([pattern]) => pattern.test(words.slice(0, length).join(" ")))?.[1];
    if (kind) return { kind, packages: words.slice(length) };
  }
}

export const installLines: InstallLines = {
  programs: /^(?:pip[\d.x]*|python[\d.]*|uvx?|poetry|pdm|hatch|pipenv|virtualenv)$/,
  fetches(call, project) {
    const line = readLine(call);
    if (!line || line.packages.length === 0 || line.packages.some(isLocalPath)) return undefined;
    const own = line.packages.some((spec) =>
      isOwnPackage(/^[\w+]+:\/\//.test(spec) ? spec : spec.split(/[^\w.-]/)[0], project)
    );
    return { kind: line.kind, modules: line.packages, own };
  },
  builds(call) {
    const line = readLine(call);
    if (line) return line.packages.some(isLocalPath) ? "install" : "prepare";
    const program = moduleOf(call);
    const [first, second] = positionals(wordsOf(call), VALUED);
    if (/^(?:venv|virtualenv)$/.test(program) || program === "uv" && first === "venv") return "prepare";
    if (/^(?:source|\.)$/.test(program) && posix.basename(first ?? "") === "activate") return "prepare";
    if (/^(?:uv|poetry|pdm|pipenv|flit)$/.test(program) && /^(?:sync|install|build)$/.test(first ?? "")) return "build";
    if (program === "build" && call.program !== program) return "build";
    const task = first === "setup.py" ? second : program === "setup.py" ? first : undefined;
    if (task) return /^(?:install|develop)$/.test(task) ? "install" : /^build|dist/.test(task) ? "build" : undefined;
  },
};
