import { isPlainText } from "../../shell/labels.ts";
import { captures, isInModules, type Language, packageNames } from "../language.ts";

const NOT_SHIPPED = /^(?:tests?|testing|docs?|examples?|samples?|scripts|tools|benchmarks?)$/;

/** Those whose names are seldom a variable's. */
const COMMON_MODULES =
  /^(?:argparse|asyncio|base64|collections|contextlib|csv|dataclasses|datetime|decimal|enum|functools|hashlib|importlib|inspect|io|itertools|json|logging|math|os|pathlib|pickle|random|re|shutil|sqlite3|subprocess|sys|tempfile|textwrap|threading|time|traceback|typing|unittest|urllib|uuid|warnings)$/;

export const language: Language = {
  name: "python",
  labels: ["python", "py", "python3", "py3", "pycon", "pycon3", "python-console", "python-repl", "doctest"],
  toolchain: "python",
  extension: /\.py$/,
  claims: (block) =>
    isPlainText(block) &&
    /^\s*>>> \S|^(?:from [\w.]+ import \w|import [\w.]+(?: as \w+)?$)/.test(
      block.lines.find((line) => line.trim()) ?? "",
    ),
  continues: (block) =>
    block.language === "" && block.form === "indented" &&
    /^(?:[a-z_]\w*(?:\[.*\])?(?:\.\w+)*\(|[a-z_]\w* = \w[\w.]*\(|(?:for|with) .*:$)/.test(block.lines[0]),
  imports: (code) =>
    captures(code, /^[ \t]*(?:>>> )?(?:from|import) +([\w.]+(?:, *[\w.]+)*)/gm).flatMap((list) => list.split(/, */)),
  namesTaken: (code, own) =>
    [...code.matchAll(/^[ \t]*(?:>>> )?from +([\w.]+) +import +(\([\w\s,]*\)|[\w ,]*)/gm)].filter(([, module]) =>
      isInModules(module, own)
    )
      .flatMap((
        [, module, list],
      ) => [...module.split(".").slice(1), ...list.replace(/ as \w+/g, "").match(/\w+/g) ?? []]),
  offersUnspelt: /^def __getattr__|\bsys\.modules\[|\bglobals\(\)[[.]|^from (?!\.)[\w.]+ import \*/m,
  ownModules(repository) {
    const homes = new Set(
      repository.manifests.filter(({ toolchain }) => toolchain === "python")
        .flatMap(({ folder }) => ["", "src/", "lib/", "python/"].map((inner) => folder ? `${folder}/${inner}` : inner)),
    );
    const packages = [...repository.files].flatMap((path) => {
      const [, home, name] = path.match(/^(|.*\/)(\w+)\/__init__\.py$/) ?? [];
      return homes.has(home) && !NOT_SHIPPED.test(name) ? name : [];
    });
    const named = packageNames(repository, "python").map((name) => name.toLowerCase().replaceAll("-", "_"));
    return [...new Set([...packages, ...named])];
  },
  namesIn: async (code) => (await import("./names.ts")).namesIn(code),
  grammar: async () => (await import("./grammar.ts")).grammar,
  constants: { true: "True", false: "False", null: "None" },
  isStandardModule: (name) => COMMON_MODULES.test(name),
  definitions: /^(?:class|(?:async )?def) ([A-Za-z]\w*)/gm,
  literals: /#.*|("""|''')(?:\\[^]|[^\\])*?\1|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'/g,
  endless: /\bwhile (?:True|1)\b|\b(?:serve|run|loop)_forever\(|\.mainloop\(|\bsignal\.pause\(/,
};
