import type { Raised } from "../../judge/snippets/report.ts";
import type { Skip } from "../../plan/reasons.ts";
import { captures, type Language, packageNames } from "../language.ts";

const BROWSER =
  /^(?:window|document|navigator|location|self|alert|(?:local|session)Storage|importScripts|(?:on|post)[mM]essage|Worker|XMLHttpRequest|DOMParser|FileReader|Image|Audio|HTML\w*Element|customElements|requestAnimationFrame|\w+Observer)$/;

function missingRuntime({ kind, subject = "", message, needsBundler }: Raised): Skip | undefined {
  if (kind === "name" && BROWSER.test(subject)) {
    return { reason: "missing-tool", detail: `it needs a browser, for ${subject}` };
  }
  // Node's own words for an address that a page would have completed.
  const path = message.match(/Failed to parse URL from (\/\S*?):?(?:\s|$)/)?.[1];
  if (path) return { reason: "missing-tool", detail: `it needs a browser, for the relative address ${path}` };
  if (kind === "name" && /^(?:Deno|Bun)$/.test(subject)) {
    return { reason: "other-platform", detail: `it is written for ${subject}` };
  }
  if (kind !== "module" || /^[./~]|^@\//.test(subject)) return undefined;
  if (/^(?:https?|npm|jsr|bun):/.test(subject)) {
    return { reason: "other-platform", detail: `Node cannot import ${subject}` };
  }
  if (needsBundler || /\.(?:s?css|less|svg|png|vue|svelte)$/.test(subject)) {
    return { reason: "missing-tool", detail: `${subject} needs a bundler` };
  }
}

export const javascript: Language = {
  name: "javascript",
  labels: ["javascript", "js", "mjs", "cjs", "node", "nodejs", "jsx", "es6", "es2015", "esm", "ecmascript"],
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
  declaresType: (name) => new RegExp(`^(?:export |declare )*(?:type|interface) ${name}\\b`, "m"),
  offersUnspelt: /^export \* from ["'](?!\.)|\bnew Proxy\(/m,
  namesIn: async (code) => (await import("./names.ts")).namesIn(code),
  grammar: async () => (await import("./grammar.ts")).grammar,
  ownModules: (repository) => packageNames(repository, "node"),
  missingRuntime,
  endless: /\bwhile ?\((?:true|1)\)|\bfor ?\(; ?;\)/,
};

export const typescript: Language = {
  ...javascript,
  name: "typescript",
  labels: ["typescript", "ts", "mts", "cts", "tsx"],
};
