import { captures, type Language, packageNames } from "../language.ts";

export const ruby: Language = {
  name: "ruby",
  labels: ["ruby", "rb"],
  toolchain: "ruby",
  extension: /\.rb$/,
  skip: (code) =>
    /^\s*(?:gem|source) ["']/m.test(code) ? { reason: "fragment", detail: "it is part of a Gemfile" } : undefined,
  // A page requires the gem once, and from then on only names its module.
  imports: (code) => [
    ...captures(code, /^\s*require ["']([^"'\n]+)/gm),
    ...captures(code, /(?<![\w:])([A-Z]\w+)(?:\.|::)/g).map((name) => name.toLowerCase()),
  ],
  ownModules: (repository) =>
    packageNames(repository, "ruby").flatMap((name) => [name, name.replace(/[-_]/g, ""), name.replaceAll("-", "/")]),
  endless: /\bloop do\b|\bwhile true\b/,
};
