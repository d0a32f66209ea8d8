import { dirname, join } from "node:path";
import { Problem } from "../problem.ts";
import { causeOf, entryAt, reading, readingIfPresent } from "./disk.ts";
import { cleanPath, pathUnder } from "./paths.ts";
import type { Repository } from "./repository.ts";

/**
 * The only writer to a working tree. `edit` gets the file's exact text, BOM and line ends included, or "" for a new
 * file. The file is replaced whole or not at all, and keeps its mode. A link inside the repository stays a link.
 */
export async function replaceFile(
  repository: Pick<Repository, "root">,
  path: string,
  edit: (text: string) => string,
): Promise<void> {
  const clean = cleanPath(path);
  const target = clean && realTarget(join(repository.root, clean));
  if (!target || !pathUnder(Deno.realPathSync(repository.root), target)) {
    throw new Problem("bad-path", `Cannot write ${path}: it leads out of the repository's files; edit it by hand`);
  }
  const existing = entryAt(target);
  if (existing && !existing.isFile) throw new Problem("bad-path", `Cannot write ${path}: it is not a regular file`);
  const before = existing ? exactText(target, path) : "";
  const after = edit(before);
  if (after === before && existing) return;
  await swapIn(target, after, existing).catch((error) => {
    throw new Problem("unreadable", `Cannot write ${path}: ${causeOf(error)}; it is unchanged`, { doc: path });
  });
}

/** Where a write would land, through any links, even if the end of the path is new. Undefined for a broken link. */
function realTarget(hostPath: string): string | undefined {
  if (entryAt(hostPath)) return readingIfPresent(hostPath, () => Deno.realPathSync(hostPath));
  const parent = dirname(hostPath);
  const realParent = realTarget(parent);
  return realParent && join(realParent, hostPath.slice(parent.length));
}

function exactText(hostPath: string, path: string): string {
  const bytes = reading(path, () => Deno.readFileSync(hostPath));
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const message = `Cannot edit ${path}: it is not valid UTF-8, so saving it would damage it; convert it first`;
    throw new Problem("unreadable", message, { doc: path });
  }
}

async function swapIn(target: string, text: string, existing: Deno.FileInfo | undefined): Promise<void> {
  const temporary = join(dirname(target), `.kibble-${crypto.randomUUID()}.tmp`);
  await Deno.mkdir(dirname(target), { recursive: true });
  try {
    await Deno.writeTextFile(temporary, text, { createNew: true, mode: existing?.mode ?? undefined });
    // Under sudo or in a CI container, the file must stay its owner's.
    if (existing && Deno.uid() === 0) await Deno.chown(temporary, existing.uid, existing.gid);
    await Deno.rename(temporary, target);
  } catch (error) {
    if (entryAt(temporary)) await Deno.remove(temporary);
    throw error;
  }
}
