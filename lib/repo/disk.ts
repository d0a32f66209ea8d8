import { Problem } from "../problem.ts";

/** Whether an error means that nothing is at the path. */
export function isMissing(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory ||
    error instanceof Deno.errors.FilesystemLoop;
}

/** Runs a read of `path`, and turns its failure into a Problem. */
export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Problem) throw error;
    const remedy = isMissing(error)
      ? "it is gone, or its name is not UTF-8; run again, or rename it"
      : `${causeOf(error)}; make it readable, or ignore it in .gitignore`;
    throw new Problem("unreadable", `Cannot read ${path}: ${remedy}`);
  }
}

/** As `reading`, but undefined if nothing is there. */
export function readingIfPresent<Result>(path: string, read: () => Result): Result | undefined {
  return reading(path, () => {
    try {
      return read();
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  });
}

/** What is at a host path, without following a link there. */
export function entryAt(hostPath: string): Deno.FileInfo | undefined {
  return readingIfPresent(hostPath, () => Deno.lstatSync(hostPath));
}

/** The system's words for an error, without its number and call. */
export function causeOf(error: unknown): string {
  return (error as Error).message.split(" (os error")[0].toLowerCase();
}
