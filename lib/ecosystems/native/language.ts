import type { Block } from "../../docs/document.ts";
import { isPlainText } from "../../shell/labels.ts";
import { bracesLeftOpen, captures, type ErrorKinds, errorsIn, type Language } from "../language.ts";

const KINDS: ErrorKinds = [
  [/^(\S+): No such file/, "module"],
  [/^implicit declaration of function '(\w+)'|^'(\w+)' is not a member of '(?!std')/, "export"],
  [
    /^'(\w+)' (?:undeclared|was not declared|has not been declared|does not name|is not a member)|^unknown type name '(\w+)'/,
    "name",
  ],
  [/has no member named '(\w+)'/, "member"],
  [/^too (?:few|many) arguments/, "signature"],
  [/^expected /, "syntax"],
];

const ONLY_CPP = /\w::\w|^(?:using|namespace|class|template)\b|^#include <\w+>|\.hpp[>"]/;

function startsWithInclude(block: Block): boolean {
  return isPlainText(block) && /^#include ?[<"]/.test(block.lines.find((line) => !/^\s*(?:$|\/\/)/.test(line)) ?? "");
}

export const c: Language = {
  name: "c",
  labels: ["c"],
  toolchain: "base",
  extension: /\.c$/,
  claims: (block) => startsWithInclude(block) && !block.lines.some((line) => ONLY_CPP.test(line)),
  skip: (code) =>
    /^(?:int|auto)\s+main ?\(/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with main" },
  assumption: (code) => bracesLeftOpen(code) > 0 ? "the program may end where this block does" : undefined,
  imports: (code) => captures(code, /^[ \t]*#\s*include\s*["<](?:\.\.?\/)*([^">\n]+)/gm),
  ownModules: ({ files }) =>
    [...files].filter((path) =>
      /\.(?:h|hh|hpp)$/.test(path) && !/(?:^|\/)(?:tests?|vendor|third.?party|deps|compat)\//.test(path)
    )
      .flatMap((path) => [path, path.replace(/^(?:.*\/)?(?:include|src)\/|^[^/]+\/(?=[^/]+$)/, "")]),
  compilerErrors: (output) =>
    errorsIn(output, /^\S*snippet\.(?:c|cpp):(?<line>\d+):\d+: (?:fatal )?error: (?<message>.*)/gm, KINDS),
  endless: /\bwhile ?\((?:true|1)\)|\bfor ?\(; ?;\)/,
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  labels: ["cpp", "c++", "cxx"],
  claims: (block) => startsWithInclude(block) && block.lines.some((line) => ONLY_CPP.test(line)),
  extension: /\.(?:cpp|cc|cxx)$/,
};
