import { nameOf, pathIn } from "../../repo/paths.ts";
import type { ManifestReader, Source } from "../manifest_reader.ts";

/** Folders that the go command passes over. */
const UNBUILT = /^(?:[._]|(?:testdata|vendor)$)/;

/** Programs in these serve the project's own developers or show off its library. */
const NOT_SHIPPED = /^(?:examples?|samples?|demos?|internal|tests?|e2e|scripts?|hack|docs?|benchmarks?)$/;

const MAJOR_VERSION = /\/v(?:[2-9]|[1-9]\d+)$/;

export const goMod: ManifestReader = {
  toolchain: "go",
  read(text, folder, source) {
    const name = /^[ \t]*module(?:[ \t]*\(\s*|[ \t]+)["`]?([^\s"`]+?)["`]?(?:\/\/|\s|$)/m.exec(text)?.[1];
    return {
      name,
      requires: /^[ \t]*go[ \t]+(\d[\w.]*)/m.exec(text)?.[1],
      binaries: name ? binariesUnder(folder, name, source) : [],
      urls: [name?.replace(MAJOR_VERSION, "")],
    };
  },
};

function binariesUnder(folder: string, importPath: string, source: Source): string[] {
  const below = source.foldersIn(folder)
    .filter((name) => !UNBUILT.test(name) && (nameOf(folder) === "cmd" || !NOT_SHIPPED.test(name)))
    .filter((name) => !source.has(pathIn(folder, `${name}/go.mod`)))
    .flatMap((name) => binariesUnder(pathIn(folder, name), `${importPath}/${name}`, source));
  return isMain(folder, source) ? [nameOf(importPath.replace(MAJOR_VERSION, "")), ...below] : below;
}

/** A folder holds one package, so the first file that takes part in a build settles it. */
function isMain(folder: string, source: Source): boolean {
  for (const name of source.filesIn(folder)) {
    if (!name.endsWith(".go") || name.endsWith("_test.go") || UNBUILT.test(name)) continue;
    const declared = packageOf(source.text(pathIn(folder, name)));
    if (declared) return declared === "main";
  }
  return false;
}

/** Undefined for a generator or tool list that a build tag keeps out. */
function packageOf(code: string): string | undefined {
  for (const [token, name] of code.matchAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)|\bpackage\s+(\w+)/g)) {
    if (name) return name;
    if (/^\/\/(?:go:build| ?\+build) (?:ignore|tools|generate|mage|none)\b/.test(token)) return undefined;
  }
  return undefined;
}
