import { isAbsolute, posix, relative, sep } from "node:path";

/** The folder that holds a repository path; "" at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function pathIn(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** Whether a path is a folder or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Every folder that holds one of the files, parents before children, and without the root. */
export function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  const add = (folder: string): void => {
    if (folder === "" || folders.has(folder)) return;
    add(folderOf(folder));
    folders.add(folder);
  };
  for (const file of files) add(folderOf(file));
  return folders;
}

/** Whether a path goes up a level or into a `.git`. */
export function isOffLimits(path: string): boolean {
  return /(?:^|\/)(?:\.\.|\.git)(?:\/|$)/i.test(path);
}

/** A swap, backup or lock file, which an editor writes beside the one that is open. */
export function isEditorFile(path: string): boolean {
  return /^(?:\..+\.(?:sw[a-px]|kate-swp)|.+~|\.#.+|#.+#|.+___jb_(?:tmp|old)___)$/.test(nameOf(path));
}

/** A path that a user wrote, as a repository path. Undefined if it is the root itself or does not stay below it. */
export function cleanPath(written: string): string | undefined {
  const path = posix.normalize(written.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  return path === "." || /^(?:\/|~(?:\/|$)|[a-z]:\/)|\p{Cc}/iu.test(path) || isOffLimits(path) ? undefined : path;
}

/** A host path as a repository path. Undefined if it lies outside the root or in a `.git`. */
export function pathUnder(root: string, hostPath: string): string | undefined {
  const native = relative(root, hostPath);
  const path = native.replaceAll(sep, "/");
  return isAbsolute(native) || isOffLimits(path) ? undefined : path;
}
