import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { reading, readingIfPresent } from "./disk.ts";
import { DOCUMENT_BYTES, documentTooLarge } from "./limits.ts";
import { folderOf, pathUnder } from "./paths.ts";
import type { Repository } from "./repository.ts";

export type Tree = Pick<Repository, "root" | "files" | "indexModes" | "notUtf8">;

/** The host path and size of the regular file that one of `files` leads to, if that is one of `files` too. */
export function realFile(tree: Tree, path: string): { hostPath: string; size: number } | undefined {
  if (!tree.files.has(path)) return undefined;
  return readingIfPresent(path, () => {
    const hostPath = Deno.realPathSync(`${tree.root}/${path}`);
    const real = pathUnder(tree.root, hostPath);
    const info = real !== undefined && (tree.files.has(real) || isRespelling(real, path)) && Deno.statSync(hostPath);
    return info && info.isFile ? { hostPath, size: info.size } : undefined;
  });
}

/** `Repository.linkTarget`. */
export function linkTarget(tree: Tree, path: string): string | undefined {
  const target = tree.indexModes?.get(path) === "link"
    ? posix.join(folderOf(path), contentsOf(tree, path) ?? "")
    : pathUnder(tree.root, realFile(tree, path)?.hostPath ?? tree.root);
  return target !== undefined && target !== path && tree.files.has(target) ? target : undefined;
}

/** On a disk that ignores case or Unicode form, the real path of a plain file may differ from the listed one. */
function isRespelling(real: string, path: string): boolean {
  return Deno.build.os !== "linux" && real.normalize().toLowerCase() === path.normalize().toLowerCase();
}

/** `Repository.read`. */
export function readText(tree: Tree, path: string): string | undefined {
  const text = contentsOf(tree, path);
  if (text === undefined || tree.indexModes?.get(path) !== "link") return text;
  // Where a disk has no links, git writes the link's target as the file's text.
  return contentsOf(tree, posix.join(folderOf(path), text));
}

function contentsOf(tree: Tree, path: string): string | undefined {
  const file = realFile(tree, path);
  if (!file) return undefined;
  if (file.size > DOCUMENT_BYTES) throw documentTooLarge(path);
  const bytes = reading(path, () => Deno.readFileSync(file.hostPath));
  // UTF-16 with no BOM passes for UTF-8 that is full of NULs.
  if (!isUtf8(bytes) || bytes.includes(0)) tree.notUtf8?.add(path);
  return new TextDecoder().decode(bytes);
}
