import { posix } from "node:path";
import { Problem } from "../problem.ts";
import { isWithin } from "../repo/paths.ts";
import type { Repository, Scope, Target } from "../repo/repository.ts";
import { isReadable } from "./conventions.ts";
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

/** The repository's whole documentation set, the README first. */
export function selectDocuments({ repository, scopes }: Target): Selection[] {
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
  return selections.filter(({ selected }) => selected || room-- > 0);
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
  return (path) =>
    isWithin(path, pattern) || posix.matchesGlob(path, pattern) || posix.matchesGlob(path, `${pattern}/**`);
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
