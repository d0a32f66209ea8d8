import { parse } from "smol-toml";
import type { Manifest } from "../repo/repository.ts";

/** The repository as a manifest's reader sees it. Nothing here throws. */
export interface Source {
  has(path: string): boolean;
  /** "" for a file that is missing or cannot be read. */
  text(path: string): string;
  /** The names of the files, and of the folders, directly in a folder. */
  filesIn(folder: string): readonly string[];
  foldersIn(folder: string): readonly string[];
}

/** What one manifest says. */
interface Declared extends Partial<Pick<Manifest, "name" | "version" | "binaries" | "requires" | "scripts">> {
  /** Where it says the project lives, as written. */
  readonly urls?: readonly (string | undefined)[];
}

export interface ManifestReader {
  readonly toolchain: Manifest["toolchain"];
  /** Undefined if the file is there only for some tool's settings. */
  read(text: string, folder: string, source: Source): Declared | undefined;
}

export type Table = Readonly<Record<string, unknown>>;

// A broken manifest is for the documented install to report, so here it just says nothing.

export function parseOrEmpty(text: string, parser: (text: string) => unknown): Table {
  try {
    return tableOf(parser(text));
  } catch {
    return {};
  }
}

export function parseToml(text: string): Table {
  return parseOrEmpty(text, parse);
}

export function tableOf(value: unknown): Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value as Table : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}
