import { posix } from "node:path";
import { Problem } from "../problem.ts";
import type { DocumentBuilder } from "./builder.ts";
import { findLine, type Place, slice, type Source, sourceOf } from "./source.ts";

const MOST_INCLUDES = 1000;
const MOST_CHARACTERS = 5 * 1024 * 1024;

export interface Include {
  readonly place: Place;
  /** As written. A leading `/` starts at the site's root, which may be any folder above the including file. */
  readonly target: string;
  /** The parts of the file that are wanted; all of it by default. */
  readonly pick?: (file: Source) => readonly Source[];
}

/** Where a target may be, likeliest first. No answer lies outside the repository. */
export function includePaths(from: string, target: string): string[] {
  const folders = from.split("/").slice(0, -1);
  const bases = target.startsWith("/") ? [...folders, ""].map((_, depth) => folders.slice(0, depth)) : [folders];
  return bases.map((base) => posix.join(".", ...base, target)).filter((path) => !path.startsWith("../"));
}

/** The lines between the first that holds `after` and the next that holds `before`; none if a mark is missing. */
export function between(file: Source, after: string | undefined, before: string | undefined): Source[] {
  const start = after ? findLine(file.lines, 0, (text) => text.includes(after)) + 1 : 0;
  if (start > file.lines.length) return [];
  return [slice(file, start, before ? findLine(file.lines, start, (text) => text.includes(before)) : undefined)];
}

/** Reads ranges such as `1,3-5,9-`, whatever stands between their two ends. */
export function lineRanges(file: Source, ranges: string): Source[] {
  return ranges.split(/[,;]/, 100).map((range) => {
    const [first, last = first] = range.trim().split(/\.\.|[-:]/).map(Number);
    return slice(file, Math.max(1, first || 1) - 1, last > 0 ? last : undefined);
  });
}

/** Opens the files that one document includes, within bounds that no cycle or fan-out can pass. */
export class Includes {
  readonly #open: string[];
  #count = 0;
  #characters = 0;

  constructor(
    private readonly path: string,
    private readonly read: (path: string) => string | undefined,
    private readonly out: DocumentBuilder,
    /** Whether an included file is one whose instructions are not for the reader, such as a changelog. */
    private readonly isAside: (name: string, text: string) => boolean,
  ) {
    this.#open = [path];
  }

  /** Hands each wanted part to `use`. What cannot be included is a warning. */
  each({ place, target, pick = (file) => [file] }: Include, use: (part: Source) => void): void {
    if (/^\/?[a-z]+:\/\//i.test(target)) return this.out.warn(place, `${target} is outside the repository; not read`);
    const paths = includePaths(place.doc, target);
    for (const path of paths) {
      const text = this.read(path);
      if (text === undefined) continue;
      if (this.isAside(posix.basename(path), text)) return;
      if (this.#open.includes(path)) return this.out.warn(place, `${path} includes itself; it is read once`);
      this.#spend(text, place);
      const parts = pick(sourceOf(path, text));
      if (parts.length === 0) this.out.warn(place, `the included part of ${path} was not found`);
      this.#open.push(path);
      for (const part of parts) {
        if (parts.length > 1) this.#spend(part.lines.join("\n"), place);
        this.out.nested(part, () => use(part));
      }
      this.#open.pop();
      return;
    }
    this.out.warn(place, `the included file ${target.replace(/^\//, "")} is not in the repository`);
  }

  #spend(text: string, place: Place): void {
    this.#characters += text.length;
    if (++this.#count <= MOST_INCLUDES && this.#characters <= MOST_CHARACTERS) return;
    const remedy = "split the page, or drop it with examples.skipDocs in .kibble.yml";
    throw new Problem("too-large", `${this.path} includes more than 1,000 files or 5 MiB; ${remedy}`, place);
  }
}
