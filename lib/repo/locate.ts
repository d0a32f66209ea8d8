import { basename, dirname, join, resolve } from "node:path";
import { Problem } from "../problem.ts";
import { entryAt, readingIfPresent } from "./disk.ts";
import { workTreeAround } from "./git.ts";
import { nearest } from "./nearest.ts";
import { pathUnder } from "./paths.ts";

/** A PATH of the command line, found on the host. */
export interface Location {
  /** The folder that was named, or that holds the document; absolute and free of links. */
  readonly folder: string;
  /** The document's name in it. */
  readonly document?: string;
  readonly line?: number;
  readonly workTree?: string;
}

/** Throws a Problem for a PATH that is not a folder, a document or `DOC:LINE`. */
export function locate(argument: string): Location {
  if (argument === "") throw new Problem("bad-path", "A path is empty; name a folder or a document");
  // A name may really end in a colon and digits. A column, as editors add it, is dropped.
  const numbered = /^(.+?):(\d+)(?::\d+)?$/s.exec(argument);
  const [written, line] = numbered && !entryAt(argument) ? [numbered[1], Number(numbered[2])] : [argument, undefined];
  // Left to find the folder itself, `resolve` loads all of Node's `process`.
  const path = resolve(Deno.cwd(), written);
  const info = readingIfPresent(written, () => Deno.statSync(path));
  if (!info) throw new Problem("bad-path", `${written} does not exist; ${remedyForMissing(written)}`);
  if (!info.isFile && !info.isDirectory) {
    throw new Problem("bad-path", `${written} is not a folder or a regular file; save the document to a file`);
  }
  if (line !== undefined && (info.isDirectory || line < 1)) {
    throw new Problem("bad-path", `${argument} is not a line of a document; write it as in README.md:12`);
  }
  const named = info.isDirectory ? path : dirname(path);
  const folder = Deno.realPathSync(named);
  const claimed = workTreeAround(named);
  if (claimed !== undefined && pathUnder(Deno.realPathSync(claimed), folder) === undefined) {
    throw new Problem("bad-path", `${written} leads out of its repository's files; name the real folder instead`);
  }
  return { folder, workTree: workTreeAround(folder), ...(info.isFile && { document: basename(path), line }) };
}

function remedyForMissing(written: string): string {
  if (/^[\w+]+:\/\/|^git@/.test(written)) return "kibble checks a local folder, so clone the repository first";
  const parent = dirname(written);
  const names = readingIfPresent(parent, () => [...Deno.readDirSync(parent)].map(({ name }) => name)) ?? [];
  const guess = nearest(basename(written), names.filter((name) => name !== basename(written)).sort());
  return guess ? `did you mean ${join(parent, guess)}?` : "name a folder, a document or DOC:LINE";
}
