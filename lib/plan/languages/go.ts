import { captures, type Language, packageNames } from "./language.ts";

export const go: Language = {
  name: "go",
  labels: ["go", "golang"],
  toolchain: "go",
  skip: (code) =>
    /^package main\b/m.test(code) && /^func main\(\)/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with package main and func main" },
  imports: (code) => captures(code, /^[ \t]*(?:import \(?)?(?:[\w.]+ )?"([\w./~-]+)"/gm),
  ownModules: (repository) => packageNames(repository, "go"),
  endless: /\bfor \{|\bselect ?\{\}|\bsignal\.Notify/,
};
