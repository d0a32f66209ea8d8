import { C_LITERALS, captures, type ErrorKinds, errorsIn, isInModules, type Language } from "../language.ts";
import { canBeWrapped, isProgram, namesOwnClass, SOURCE } from "./statements.ts";

/** javac names the symbol, and where it looked, on the lines below its message. */
const ERROR = /^\S*\.java:(?<line>\d+): error: (?<message>.*(?:\n.*\n.*\n\s+symbol:.*\n\s+location:.*)?)/gm;
const KINDS: ErrorKinds = [
  [/^package ([\w.]+) does not exist/, "module"],
  [/symbol: +class (\w+)\s+location: package/, "export"],
  [/symbol: +(?:method|variable) (\w+).*\s+location: variable/, "member"],
  [/symbol: +\w+ (\w+)/, "name"],
  [/cannot be applied to given types|^no suitable (?:method|constructor)/, "signature"],
  [/expected$|^illegal start|^not a statement|^reached end of file/, "syntax"],
];

export const java: Language = {
  name: "java",
  labels: ["java"],
  toolchain: "jvm",
  extension: /\.java$/,
  skip: (code, _block, usesProject) =>
    isProgram(code) || usesProject && canBeWrapped(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with a class and its main" },
  assumption: (code) => isProgram(code) ? undefined : "it goes in a program, with the project's packages imported",
  usesUnimported: (code, repository) => !isProgram(code) && namesOwnClass(code, repository),
  imports: (code) => captures(code, /^import (?:static )?([\w.]+)/gm),
  ownModules: ({ files }) => [
    ...new Set(
      [...files].flatMap((path) => path.match(SOURCE)?.[1].replaceAll("/", ".") ?? []),
    ),
  ],
  namesTaken: (code, own) =>
    captures(code, /^import (?:static )?([\w.]+);/gm).filter((name) => isInModules(name, own)).map((name) =>
      name.split(".").at(-1)!
    ),
  compilerErrors: (output) =>
    errorsIn(output, ERROR, KINDS).map((error) => ({
      ...error,
      message: error.message.replace(/\n.*\n.*\n\s+symbol:\s*(.*)\n.*/, ": $1"),
    })),
  literals: C_LITERALS,
  endless: /\bwhile ?\(true\)/,
};
