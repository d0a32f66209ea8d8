import { captures, type Language, packageNames } from "./language.ts";

export const rust: Language = {
  name: "rust",
  labels: ["rust", "rs"],
  toolchain: "rust",
  skip: (code) =>
    /^(?:# )?(?:pub )?(?:async )?fn main\(\)/m.test(code)
      ? undefined
      : { reason: "fragment", detail: "it is not a whole program, with fn main" },
  imports: (code) => captures(code, /(?<![\w:])([a-z_]\w*)::/g),
  ownModules: (repository) => packageNames(repository, "rust").map((name) => name.replaceAll("-", "_")),
  endless: /\bloop \{/,
};
