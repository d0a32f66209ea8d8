import { captures, type ErrorKinds, errorsIn, isInModules, type Language, packageNames } from "../language.ts";

const ERROR = /^error(?:\[\w+\])?: (?<message>.*)\n *--> \S*snippet\.rs:(?<line>\d+)/gm;
const KINDS: ErrorKinds = [
  [/^(?:expected (?:one of|item|expression|identifier|['`])|unexpected token|unknown start of)/, "syntax"],
  [/^cannot find module or crate `(\w+)`|^file not found for module `(\w+)`/, "module"],
  [/^cannot find [\w ,]+ `(\w+)` in this scope|undeclared type `(\w+)`/, "name"],
  [
    /^unresolved imports? `(\w+)`|(?:crate or module|module or (?:unlinked )?crate|find crate for|module) `(\w+)`$/,
    "module",
  ],
  [/^unresolved imports? `[\w:]+::(\w+)`|^cannot find [\w ,]+ `(\w+)` in (?:crate|module)/, "export"],
  [/(?:cannot|could not) find `(\w+)` in `\w+`/, "export"],
  [/^no (?:[\w ,]+ named|field) `(\w+)`/, "member"],
  [/^this \w+ takes \d+ arguments?|^mismatched types/, "signature"],
];

export const language: Language = {
  name: "rust",
  labels: ["rust", "rs"],
  toolchain: "rust",
  extension: /\.rs$/,
  skip: (code, _block, usesProject) =>
    /^(?:# )?#\[cfg\(.*\bfeature\b/m.test(code)
      ? { reason: "fragment", detail: "it depends on the features of the crate that it stands in" }
      : hasMain(code) || usesProject
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with fn main" },
  assumption: (code) => hasMain(code) ? undefined : "its statements go in fn main, as in a doctest",
  namesTaken: (code, own) =>
    [...code.matchAll(/(?<![\w:])(\w+)((?:::\w+)+|::(?=\{))(?:(?:::)?\{([\w\s,]*)\})?/g)].filter(([, crate]) =>
      own.includes(crate)
    )
      .flatMap((
        [, , path, list = ""],
      ) => [...path.split("::").slice(1, 2), ...list.split(",").map((item) => item.trim().split(" ")[0])]),
  offersUnspelt: /\bpaste!|\binclude!|^pub use (?!crate|self|super)\w+::\*/m,
  imports: (code) => captures(code, /(?<![\w:])([a-z_]\w*)::/g),
  ownModules: (repository) => packageNames(repository, "rust").map((name) => name.replaceAll("-", "_")),
  compilerErrors: (output, own) =>
    errorsIn(output, ERROR, KINDS).map((error) => {
      const crate = error.message.match(/^unresolved imports? `(\w+)::|` in `(\w+)`/)?.slice(1).find(Boolean);
      return crate && !isInModules(crate, ["std", ...own]) ? { ...error, kind: "module", subject: crate } : error;
    }),
  literals: /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\\n])'|'\w+/g,
  endless: /\bloop \{/,
};

export function hasMain(code: string): boolean {
  return /^[ \t]*(?:# )?(?:pub )?(?:async )?fn main\(\)/m.test(code);
}
