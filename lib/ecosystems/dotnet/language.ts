import { isWithin } from "../../repo/paths.ts";
import { posix } from "node:path";
import { remembered } from "../../remembered.ts";
import type { Repository } from "../../repo/repository.ts";
import { C_LITERALS, captures, type ErrorKinds, errorsIn, isInModules, type Language, namesAny } from "../language.ts";

const ERROR = /^\S*Program\.cs\((?<line>\d+),\d+\): error (?<message>CS\d+: .*?)(?: \[\S+\])?$/gm;
const KINDS: ErrorKinds = [
  [/^CS0234: .*?'(\w+)/, "export"],
  [/^CS0(?:103|246): .*?'(\w+)/, "name"],
  // What a standard type lacks, or an assertion, is an extension method of some other package.
  [/^CS1061: (?:'(?:[a-z]|I[A-Z]|\w+[<[]).*?definition for '(\w+)|.*?definition for '(Should\w*|Dump)')/, "name"],
  [/^CS(?:1061|0117): .*?definition for '(\w+)/, "member"],
  [/^CS(?:1501|1729|1739|7036):/, "signature"],
  [/^CS(?:10[0-3]\d|151\d|1525|0106|8803):/, "syntax"],
];
/** Enough to meet a library's namespaces, without reading all of a large one. */
const FOLDERS_READ = 100;

const sourcesOf = remembered(({ files, manifests }: Repository) => {
  const folders = manifests.filter(({ toolchain, name }) => toolchain === "dotnet" && name).map(({ folder }) => folder);
  return [...files].filter((path) => path.endsWith(".cs") && folders.some((folder) => isWithin(path, folder)));
});
const classesOf = remembered((repository: Repository) =>
  new Set(sourcesOf(repository).map((path) => posix.basename(path, ".cs")))
);

const hasMain = (code: string) => /\bstatic (?:async )?[\w<>]+ Main\(/.test(code);

export const csharp: Language = {
  name: "csharp",
  labels: ["csharp", "cs", "c#"],
  toolchain: "dotnet",
  extension: /\.cs$/,
  skip: (code, _block, usesProject) =>
    hasMain(code) || usesProject && /^(?!public|private|protected|internal|class|namespace)\w.*[=(]/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is neither a program nor statements that use the project" },
  assumption: (code) =>
    hasMain(code) ? undefined : "its statements are a program, with the project's namespaces in use",
  usesUnimported: (code, repository) => namesAny(code, classesOf(repository)),
  imports: (code) => captures(code, /^using (?:static )?([\w.]+);/gm),
  ownModules(repository) {
    const samples = [...Map.groupBy(sourcesOf(repository), posix.dirname).values()].slice(0, FOLDERS_READ);
    const declared = samples.flatMap((paths) => paths.slice(0, 3))
      .flatMap((path) => captures(repository.read(path) ?? "", /^namespace ([\w.]+)/gm));
    // A library adds its extension methods and polyfills to namespaces that are not its own.
    return [...new Set(declared)].filter((name) => !isInModules(name, ["System", "Microsoft.Extensions"]));
  },
  compilerErrors: (output, own) =>
    errorsIn(output, ERROR, KINDS).map((error) => {
      const space = error.message.match(/in the namespace '([\w.]+)/)?.[1];
      // A namespace beside the project's own may be another package's.
      return space && (!isInModules(space, own) || own.includes(`${space}.${error.subject}`))
        ? { ...error, kind: "name" }
        : error;
    }),
  hasExtensionMethods: true,
  literals: C_LITERALS,
  endless: /\bwhile ?\(true\)/,
};
