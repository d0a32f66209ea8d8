import { codeWordsOf } from "../../docs/code_words.ts";
import type { Block } from "../../docs/document.ts";
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import { isPlainText } from "../../shell/labels.ts";
import { bracesLeftOpen, C_LITERALS, captures, type ErrorKinds, errorsIn, type Language } from "../language.ts";
import { canBeWrapped, hasMain, headersNamedIn } from "./statements.ts";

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

const headersOf = remembered(({ files }: Repository) =>
  [...files].filter((path) =>
    /\.(?:h|hh|hpp)$/.test(path) && !/(?:^|\/)(?:tests?|vendor|third.?party|deps|compat)\//.test(path)
  )
    .flatMap((path) => [path, path.replace(/^(?:.*\/)?(?:include|src)\/|^[^/]+\/(?=[^/]+$)/, "")])
);

export const c: Language = {
  name: "c",
  labels: ["c"],
  toolchain: "base",
  extension: /\.c$/,
  claims: (block) => startsWithInclude(block) && !block.lines.some((line) => ONLY_CPP.test(line)),
  skip: (code, _block, usesProject) =>
    hasMain(code) || usesProject && canBeWrapped(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with main" },
  assumption: (code) =>
    !hasMain(code)
      ? "it goes in a program, with the headers that it calls for"
      : bracesLeftOpen(code) > 0
      ? "the program may end where this block does"
      : undefined,
  usesUnimported: (code, repository) => !hasMain(code) && headersNamedIn(code, headersOf(repository)).length > 0,
  // A name that the project has may be in a header that kibble did not choose, and a bare function may be the reader's.
  lacksImport: ({ subject = "", message }, code, repository) =>
    !hasMain(code) && (codeWordsOf(repository)?.words.has(subject) !== false ||
      message.startsWith("implicit") && headersNamedIn(`${subject}(`, headersOf(repository)).length === 0),
  imports: (code) => captures(code, /^[ \t]*#\s*include\s*["<](?:\.\.?\/)*([^">\n]+)/gm),
  ownModules: headersOf,
  compilerErrors: (output) =>
    errorsIn(output, /^\S*snippet\.(?:c|cpp):(?<line>\d+):\d+: (?:fatal )?error: (?<message>.*)/gm, KINDS),
  literals: C_LITERALS,
  endless: /\bwhile ?\((?:true|1)\)|\bfor ?\(; ?;\)/,
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  labels: ["cpp", "c++", "cxx"],
  claims: (block) => startsWithInclude(block) && block.lines.some((line) => ONLY_CPP.test(line)),
  extension: /\.(?:cpp|cc|cxx)$/,
};
