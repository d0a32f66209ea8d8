import { posix } from "node:path";
import { Problem } from "../problem.ts";
import { isWithin } from "../repo/paths.ts";
import type { Repository, Scope, Target } from "../repo/repository.ts";
import { isMarkup, isReadable, isReadme } from "./conventions.ts";
import { Documentation } from "./documentation.ts";
import { repeatedDocuments } from "./included.ts";
import { EXTENSIONS } from "./markup.ts";

const MOST_DOCUMENTS = 2000;

interface Selection {
  readonly path: string;
  /** It lies in the target's scopes. The others only tell what the documentation as a whole covers and installs. */
  readonly selected: boolean;
  readonly upToLine?: number;
}

/** A page within the target that is not read. */
export interface LeftOut {
  readonly doc: string;
  readonly why: string;
}

/** The repository's whole documentation set, the README first. */
export function selectDocuments({ repository, scopes }: Target): { selections: Selection[]; leftOut: LeftOut[] } {
  const { docs, skipDocs } = repository.config.examples;
  const documentation = new Documentation(repository);
  const named = scopes.filter(({ path }) => repository.files.has(path));
  const folders = scopes.filter((scope) => !named.includes(scope)).map(({ path }) => path);
  for (const { path } of named) requireReadable(path, "bad-path");

  const conventional = documentation.all();
  const brought = folders.filter(Boolean).flatMap((folder) => {
    const own = documentation.of(folder);
    const hasAny = own.length > 0 || conventional.some((path) => isWithin(path, folder));
    return hasAny ? own : documentation.pages(folder);
  });
  const added = docs.flatMap((entry) => configured(entry, repository, documentation));
  const skips = skipDocs.map(matcher);
  const kept = [...conventional, ...brought, ...added].filter((path) => !skips.some((skip) => skip(path)));
  const paths = [...new Set([...kept, ...named.map(({ path }) => path)])];

  const wanted = paths.filter((path) => selectionOf(path, scopes).selected);
  const repeated = repeatedDocuments(wanted.slice(0, MOST_DOCUMENTS), (path) => repository.read(path));
  const aliases = aliasesAmong(wanted.filter((path) => !repeated.has(path)), repository);
  for (const path of aliases.keys()) repeated.add(path);
  for (const { path } of named) repeated.delete(path);

  const selections = paths.filter((path) => !repeated.has(path)).map((path) => selectionOf(path, scopes));
  const selected = selections.filter(({ selected }) => selected);
  if (selected.length === 0) {
    const where = folders.filter(Boolean).join(", ") || repository.name;
    const remedy = "add a README.md, name a document, or list one under examples.docs in .kibble.yml";
    const cause = skips.length > 0 ? "No README or other document that skipDocs leaves" : "No README or other document";
    throw new Problem("no-documents", `${cause} in ${where}; ${remedy}`);
  }
  if (selected.length > MOST_DOCUMENTS) {
    const remedy = "name a folder, or drop some with examples.skipDocs in .kibble.yml";
    throw new Problem("too-large", `${selected.length} documents are past the limit of 2,000; ${remedy}`);
  }
  // Naming a folder is the remedy for too many documents, so those outside it give way.
  let room = MOST_DOCUMENTS - selected.length;
  const read = new Set(paths);
  const leftOut = [...repository.files]
    .filter((path) => isMarkup(path) && !read.has(path) && folders.some((folder) => isWithin(path, folder)))
    .map((doc) => ({
      doc,
      why: skips.some((skip) => skip(doc)) ? "examples.skipDocs drops it" : documentation.whyLeftOut(doc),
    }));
  for (const [doc, kept] of aliases) {
    if (repeated.has(doc)) leftOut.push({ doc, why: `it is the same file as ${kept}` });
  }
  return { selections: selections.filter(({ selected }) => selected || room-- > 0), leftOut };
}

/** Of a page and its links, each that is not read, with the one that is: the root's README, or else the page itself. */
function aliasesAmong(paths: readonly string[], repository: Repository): Map<string, string> {
  const byFile = Map.groupBy(paths, (path) => repository.linkTarget?.(path) ?? path);
  return new Map([...byFile].flatMap(([file, names]) => {
    const kept = names.find((path) => !path.includes("/") && isReadme(path)) ??
      (names.includes(file) ? file : names[0]);
    return names.filter((path) => path !== kept).map((path) => [path, kept] as const);
  }));
}

function selectionOf(path: string, scopes: readonly Scope[]): Selection {
  const lines = scopes.filter((scope) => isWithin(path, scope.path)).map(({ line }) => line ?? Infinity);
  const upToLine = Math.max(...lines);
  return { path, selected: lines.length > 0, ...Number.isFinite(upToLine) && { upToLine } };
}

function requireReadable(path: string, reason: Problem["reason"]): void {
  if (isReadable(path)) return;
  const remedy = `name a folder, or a document that ends in one of ${[...EXTENSIONS, ".txt"].join(" ")}`;
  throw new Problem(reason, `${path} is not in a markup that kibble reads; ${remedy}`);
}

function clean(entry: string): string {
  return posix.normalize(entry.replaceAll("\\", "/")).replace(/^\/|^\.\/?$|\/$/g, "");
}

/** An entry is a file, a folder or a glob. */
function matcher(entry: string): (path: string) => boolean {
  const pattern = clean(entry);
  if (!/[*?[{]/.test(pattern)) return (path) => isWithin(path, pattern);
  if (isCostly(pattern)) {
    const limit = "3 wildcards in a name, 3 of **, and 3 short lists in braces";
    throw new Problem(
      "bad-config",
      `The glob ${entry.slice(0, 80)} is past the limit of ${limit}; write it as several`,
      {
        doc: ".kibble.yml",
      },
    );
  }
  return (path) =>
    isWithin(path, pattern) || posix.matchesGlob(path, pattern) || posix.matchesGlob(path, `${pattern}/**`);
}

/** Each further wildcard or list multiplies the time that matching takes. */
function isCostly(glob: string): boolean {
  const times = (text: string, mark: RegExp) => text.match(mark)?.length ?? 0;
  return glob.split("/").some((name) => times(name, /\*+/g) > 3) || times(glob, /\*\*/g) > 3 ||
    times(glob, /\{/g) > 3 || times(glob, /,/g) > 20 || /\{[^}]*\.\.|[*+]\(/.test(glob);
}

function configured(entry: string, { files }: Repository, documentation: Documentation): string[] {
  const path = clean(entry);
  if (files.has(path)) {
    requireReadable(path, "bad-config");
    return [path];
  }
  const pages = documentation.pages(path);
  const found = pages.length > 0 ? pages : [...files].filter(isReadable).filter(matcher(entry)).sort();
  if (found.length > 0) return found;
  const remedy = "correct the path, which starts at the repository's root, or remove it";
  throw new Problem("bad-config", `examples.docs lists ${entry}, but no such document exists; ${remedy}`, {
    doc: ".kibble.yml",
  });
}
