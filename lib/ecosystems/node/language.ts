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
  namesTaken: (code, own) =>
    [...code.matchAll(/\b(?:import(?: type)?|const) *\{([\w\s,]*)\} *(?:from *|= *require\()["']([^"'\n]+)/g)]
      .filter(([, , module]) => own.includes(module)).flatMap(([, list]) =>
        list.replace(/ as \w+|\btype /g, "").match(/\w+/g) ?? []
      ),
  offersUnspelt: /^export \* from ["'](?!\.)|\bnew Proxy\(/m,
  findSlip: async (code) => (await import("./slips.ts")).findSlip(code),
  ownModules: (repository) => packageNames(repository, "node"),
  endless: /\bwhile ?\((?:true|1)\)|\bfor ?\(; ?;\)/,
};

export const typescript: Language = {
  ...javascript,
  name: "typescript",
  labels: ["typescript", "ts", "mts", "cts", "tsx"],
};
