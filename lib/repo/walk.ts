import ignore, { type Ignore } from "ignore";
import { entryAt, reading } from "./disk.ts";
import { isOffLimits, pathIn } from "./paths.ts";

/** Folders that tools fill, and that no clone would hold. */
const GENERATED = new Set([
  ".hg",
  ".svn",
  ".jj",
  "node_modules",
  "__pycache__",
  ".venv",
  ".tox",
  ".nox",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
  ".gradle",
  ".next",
  ".terraform",
]);

/** A folder that holds one of these is a cache or a virtual environment, whatever its name. */
const GENERATED_MARKERS = new Set(["CACHEDIR.TAG", "pyvenv.cfg"]);

interface Rules {
  /** The folder that the patterns are relative to, with its slash. */
  readonly prefix: string;
  readonly patterns: Ignore;
}

/** The files and links under a folder, without git: `.gitignore` files and the generated folders decide. */
export function walkFiles(root: string): string[] {
  const files: string[] = [];
  const visit = (folder: string, inherited: readonly Rules[]): void => {
    const entries = reading(folder || root, () => [...Deno.readDirSync(`${root}/${folder}`)]);
    if (folder !== "" && entries.some(({ name }) => GENERATED_MARKERS.has(name))) return;
    const hasRules = entries.some(({ name, isFile }) => isFile && name === ".gitignore");
    const rules = hasRules ? [rulesOf(root, folder, ".gitignore"), ...inherited] : inherited;
    for (const { name, isDirectory, isFile, isSymlink } of entries) {
      const path = pathIn(folder, name);
      if (isOffLimits(name) || isIgnored(isDirectory ? `${path}/` : path, rules)) continue;
      if (isFile || isSymlink) files.push(path);
      else if (isDirectory && !isGenerated(name, entries)) visit(path, reopen(path, rules));
    }
  };
  const excludes = ".git/info/exclude";
  visit("", entryAt(`${root}/${excludes}`)?.isFile ? [rulesOf(root, "", excludes)] : []);
  return files;
}

function isGenerated(name: string, siblings: readonly Deno.DirEntry[]): boolean {
  return GENERATED.has(name) || (name === "target" && siblings.some((entry) => entry.name === "Cargo.toml"));
}

function rulesOf(root: string, folder: string, name: string): Rules {
  const path = pathIn(folder, name);
  const text = new TextDecoder().decode(reading(path, () => Deno.readFileSync(`${root}/${path}`)));
  return { prefix: pathIn(folder, ""), patterns: noPatterns().add(text) };
}

function noPatterns(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}

/** The rules come deepest first, and the first with an opinion decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { prefix, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Where a deeper `!folder` overruled an outer file, that file must stop ignoring all that the folder holds. */
function reopen(folder: string, rules: readonly Rules[]): Rules[] {
  return rules.map(({ prefix, patterns }) => {
    const path = `${folder.slice(prefix.length)}/`;
    if (!patterns.ignores(path)) return { prefix, patterns };
    return { prefix, patterns: noPatterns().add(patterns).add(`!/${path.replace(/[\\*?[\]]/g, "\\$&")}`) };
  });
}
