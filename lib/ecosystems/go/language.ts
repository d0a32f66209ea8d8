import { captures, type ErrorKinds, errorsIn, type Language, packageNames } from "../language.ts";

const KINDS: ErrorKinds = [
  [/^(?:syntax error|expected ')/, "syntax"],
  [/(?:provides|providing) package ([^\s;:]+)|^package (\S+) is not in|^module (\S+): /, "module"],
  [/^undefined: \w+\.(\w+)/, "export"],
  [/^undefined: (\w+)/, "name"],
  [/has no field or method (\w+)|^unknown field (\w+)/, "member"],
  [/declared and not used|imported (?:as \w+ )?and not used/, "unused"],
  [/^(?:not enough|too many) arguments|^assignment mismatch|^cannot use /, "signature"],
];

export const language: Language = {
  name: "go",
  labels: ["go", "golang"],
  toolchain: "go",
  extension: /\.go$/,
  skip: (code) =>
    /^package main\b/m.test(code) && /^func main\(\)/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with package main and func main" },
  imports: (code) => captures(code, /^[ \t]*(?:import \(?)?(?:[\w.]+ )?"([\w./~-]+)"/gm),
  namesTaken(code, own) {
    const packages = own.map((path) => path.replace(/\/v\d+$/, "").split("/").at(-1)!);
    const selectors = [...code.matchAll(/(?<![\w.])(\w+)\.([A-Z]\w*)/g)];
    const typed = [...code.matchAll(/(\w+) \*?(\w+)\.[A-Z]/g)].filter(([, , type]) => packages.includes(type)).map((
      [, name],
    ) => name);
    const isRebound = (name: string) => new RegExp(String.raw`\b${name}(?:, \w+)* :=`).test(code);
    return selectors.filter(([, owner]) => [...packages, ...typed].includes(owner) && !isRebound(owner)).map((
      [, , name],
    ) => name);
  },
  ownModules: (repository) => packageNames(repository, "go"),
  compilerErrors: (output) => errorsIn(output, /^\S*snippet\.go:(?<line>\d+)(?::\d+)?: (?<message>.*)/gm, KINDS),
  endless: /\bfor \{|\bselect ?\{\}|\bsignal\.Notify/,
};
