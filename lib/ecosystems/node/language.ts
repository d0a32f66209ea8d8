import { captures, type Language, packageNames } from "../language.ts";

export const javascript: Language = {
  name: "javascript",
  labels: ["javascript", "js", "mjs", "cjs", "node", "nodejs", "jsx"],
  toolchain: "node",
  extension: /\.[cm]?[jt]s$/,
  skip: (code, block) =>
    /^[jt]sx$/.test(block.language) && /<\/[\w.]*>|\/>/.test(code)
      ? { reason: "missing-tool", detail: "JSX needs a bundler and a browser" }
      : undefined,
  imports: (code) => captures(code, /\b(?:from ?|import ?\(?|require ?\()["']([^"'\n]+)["']/g),
  ownModules: (repository) => packageNames(repository, "node"),
  endless: /\bwhile ?\((?:true|1)\)|\bfor ?\(; ?;\)/,
};

export const typescript: Language = {
  ...javascript,
  name: "typescript",
  labels: ["typescript", "ts", "mts", "cts", "tsx"],
};
