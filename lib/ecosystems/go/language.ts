import { textOf } from "../../docs/navigation.ts";
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import {
  C_LITERALS,
  captures,
  type ErrorKinds,
  errorsIn,
  isInModules,
  type Language,
  packageNames,
} from "../language.ts";
import { canBeWrapped, declares, isProgram, isStandard, namedIn, packageOf } from "./statements.ts";

const MISCOUNTED =
  /^(?:(?:not enough|too many) arguments in call to|assignment mismatch: .* but) (\w+)\.\w+(?: returns|$)/;

const KINDS: ErrorKinds = [
  [/^(?:syntax error|expected ')/, "syntax"],
  [/(?:provides|providing) package ([^\s;:]+)|^package (\S+) is not in|^module (\S+): /, "module"],
  [/^undefined: \w+\.(\w+)/, "export"],
  [/^undefined: (\w+)/, "name"],
  [/has no field or method (\w+)|^unknown field (\w+)/, "member"],
  [/declared and not used|imported (?:as \w+ )?and not used/, "unused"],
  [/^(?:not enough|too many) arguments|^assignment mismatch|^cannot use /, "signature"],
];

/** The modules, and those packages inside them that the README imports. Any other's name may be a variable's. */
const ownPackages: (repository: Repository) => string[] = remembered((repository: Repository) => {
  const modules = packageNames(repository, "go");
  const readme = repository.files.values().find((path) => /^readme\b/i.test(path));
  const imported = language.imports(readme ? textOf(readme, repository.read) : "");
  return [...new Set([...modules, ...imported.filter((path) => isInModules(path, modules))])];
});

/** An argument of the wrong type, where no type is from a package whose import kibble may have guessed wrongly. */
function isMistyped(message: string, isOwn: (name?: string) => boolean): boolean {
  const callee = message.match(/^cannot use .* in argument to (\w+)\.\w+$/)?.[1];
  return isOwn(callee) && captures(message, /(\w+)\.[A-Z]/g).every((name) => isOwn(name) || name === "time");
}

export const language: Language = {
  name: "go",
  labels: ["go", "golang"],
  toolchain: "go",
  extension: /\.go$/,
  skip: (code, _block, usesProject) =>
    isProgram(code) || usesProject && canBeWrapped(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with package main and func main" },
  assumption: (code) => isProgram(code) ? undefined : "it goes in package main, with the imports that it names",
  usesUnimported: (code, repository) => !isProgram(code) && namedIn(code, ownPackages(repository)).length > 0,
  imports: (code) => captures(code, /^[ \t]*(?:import \(?)?(?:[\w.]+ )?"([\w./~-]+)"/gm),
  isStandardModule: isStandard,
  namesTaken(code, own) {
    const packages = own.map(packageOf);
    const selectors = [...code.matchAll(/(?<![\w.])(\w+)\.([A-Z]\w*)/g)];
    const typed = [...code.matchAll(/(\w+) \*?(\w+)\.[A-Z]/g)].filter(([, , type]) => packages.includes(type)).map((
      [, name],
    ) => name);
    return selectors.filter(([, owner]) => [...packages, ...typed].includes(owner) && !declares(code, owner)).map((
      [, , name],
    ) => name);
  },
  ownModules: ownPackages,
  compilerErrors: (output, own) =>
    errorsIn(output, /^\S*snippet\.go:(?<line>\d+)(?::\d+)?: (?<message>.*)/gm, KINDS).map((error) => {
      const isOwn = (name?: string) => own.some((path) => packageOf(path) === name);
      const owner = error.kind === "export" ? error.message.match(/(\w+)\./)![1] : undefined;
      // A page's `log` or `errors` may be another package than the standard one.
      const isGuessed = owner && !isOwn(owner) && isStandard(owner);
      // A type of the page's own may get its methods in another block.
      if (error.kind === "member" && !/\btype \*?(?:\w+|"[^"]+")\.\w/.test(error.message)) {
        return { ...error, kind: "name" };
      }
      return isGuessed ? { ...error, kind: "name", subject: `${owner}.${error.subject}` } : {
        ...error,
        badCallToProject: isOwn(error.message.match(MISCOUNTED)?.[1]) || isMistyped(error.message, isOwn),
      };
    }),
  literals: C_LITERALS,
  endless: /\bfor \{|\bselect ?\{\}|\bsignal\.Notify/,
};
