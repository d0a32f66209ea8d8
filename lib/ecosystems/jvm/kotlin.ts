import type { Raised } from "../../judge/snippets/report.ts";
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import {
  C_LITERALS,
  captures,
  type ErrorKinds,
  errorsIn,
  isInModules,
  type Language,
  withoutText,
} from "../language.ts";
import { textOf } from "../../docs/navigation.ts";
import { java } from "./language.ts";
import { namesOwnClass, SOURCE } from "./statements.ts";

const IMPORT = /^import .*/gm;
const BUILD_SCRIPT = /^\s*(?:(?:dependencies|plugins|repositories) ?\{|\w*(?:[iI]mplementation|api)\(")/m;
/** The compiler shows the line below its message, and marks the place below that. */
const ERROR = /^\S*\.kt:(?<line>\d+):\d+: error: (?<message>.*)(?:\n(?!\S*\.kt:)(?<source>.*)\n(?<indent> *)\^)?/gm;
const KINDS: ErrorKinds = [
  [/^unresolved reference:? '?(\w+)/i, "name"],
  [/^(?:too many arguments|no value passed|no parameter with name)/i, "signature"],
  [/^syntax error/i, "syntax"],
];
/** What these lack is an extension, whose import a page may leave out. */
const STANDARD_RECEIVER =
  /receiver of type '(?:Int|Long|Double|String|Char|Path|File|\w*(?:List|Set|Map|Array|Flow))\b/;

const functionsOf = remembered(({ files, read }: Repository) =>
  new Set(
    [...files].filter((path) => SOURCE.test(path)).flatMap((path) =>
      captures(textOf(path, read), /^(?:public )?(?:inline |suspend )*fun (\w+)\(/gm)
    ),
  )
);

/** A Kotlin library often begins with a function that is in no class. */
function callsOwnFunction(code: string, repository: Repository): boolean {
  return captures(withoutText(code), /(?<![\w.]|fun )([a-z]\w+) ?[({]/g).some((name) =>
    functionsOf(repository).has(name)
  );
}

export function hasMain(code: string): boolean {
  return /^(?:suspend )?fun main\(/m.test(code);
}

/** All that is added in front stands on the first line, so that every other keeps its number. */
export function asKotlinProgram(code: string, own: readonly string[]): string {
  const imports = own.map((name) => ` import ${name}.*;`).join("");
  if (hasMain(code)) return /^(?:package |@file:)/m.test(code) ? code : `${imports} ${code}`;
  const written = (code.match(IMPORT) ?? []).map((line) => `${line.replace(/;? *(?:\/\/.*)?$/, "")};`).join(" ");
  return `${written}${imports} fun main() { ${code.replace(IMPORT, "")}\n}`;
}

/** One message serves for a missing package, class, member or variable, so the place on the line has to tell them apart. */
function compilerErrors(output: string, own: readonly string[]): Raised[] {
  const places = [...output.matchAll(ERROR)].map(({ groups }) => groups!.source?.slice(0, groups!.indent.length) ?? "");
  return errorsIn(output, ERROR, KINDS).map((error, index) => {
    if (error.kind !== "name") return error;
    const from = places[index].match(/\bimport (?:([\w.]+)\.)?$/);
    if (from) {
      // A package of another module of the repository may not have been built.
      return isInModules(from[1] ?? "", own) && !own.some((name) => isInModules(name, [`${from[1]}.${error.subject}`]))
        ? { ...error, kind: "export" }
        : { ...error, kind: "module", subject: [from[1], error.subject].filter(Boolean).join(".") };
    }
    return places[index].endsWith(".") && !STANDARD_RECEIVER.test(error.message) ? { ...error, kind: "member" } : error;
  });
}

export const kotlin: Language = {
  name: "kotlin",
  labels: ["kotlin", "kt"],
  toolchain: "jvm",
  extension: /\.kt$/,
  skip: (code, _block, usesProject) =>
    BUILD_SCRIPT.test(code)
      ? { reason: "fragment", detail: "it is part of a build script" }
      : hasMain(code) || usesProject && /^(?:va[lr] .*=|[\w.]+ ?[({])/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with fun main" },
  assumption: (code) =>
    !hasMain(code)
      ? "its statements go in main, with the project's packages imported"
      : code.match(IMPORT)
      ? undefined
      : "the project's packages are imported",
  usesUnimported: (code, repository) => namesOwnClass(code, repository) || callsOwnFunction(code, repository),
  imports: java.imports,
  ownModules: java.ownModules,
  compilerErrors,
  hasExtensionMethods: true,
  literals: C_LITERALS,
  endless: java.endless,
};
