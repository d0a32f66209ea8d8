import { Problem } from "../../problem.ts";
import { reading } from "../disk.ts";
import { foldersOf } from "../paths.ts";
import type { Repository } from "../repository.ts";
import type { Entry } from "./tar.ts";

const READ_BYTES = 1024 * 1024;
const [CR, LF] = [13, 10];

/**
 * The chosen files as a fresh clone would hold them, after their folders. A file is opened only when its chunks are
 * taken. The calls are synchronous because on small files a trip to the thread pool costs more than the read.
 */
export function* treeEntries(repository: Repository, only: (path: string) => boolean = () => true): Generator<Entry> {
  const files = [...repository.files].filter((path) => only(path));
  for (const path of foldersOf(files)) {
    // A folder that has become a link since it was listed would lead outside.
    if (!reading(path, () => Deno.lstatSync(`${repository.root}/${path}`)).isDirectory) throw changed(path);
    yield { type: "directory", path };
  }
  for (const path of files) yield reading(path, () => fileEntry(repository, path));
}

function fileEntry({ root, indexModes, checkedOutAsCrlf }: Repository, path: string): Entry {
  const hostPath = `${root}/${path}`;
  const info = Deno.lstatSync(hostPath);
  if (info.isSymlink) return { type: "symlink", path, target: Deno.readLinkSync(hostPath) };
  if (!info.isFile) throw changed(path);
  const recorded = indexModes?.get(path);
  if (recorded === "link") return { type: "symlink", path, target: Deno.readTextFileSync(hostPath) };
  const isExecutable = recorded ? recorded === "executable" : ((info.mode ?? 0) & 0o100) !== 0;
  const withLf = checkedOutAsCrlf?.has(path)
    ? Deno.readFileSync(hostPath).filter((byte, at, bytes) => byte !== CR || bytes[at + 1] !== LF)
    : undefined;
  return {
    type: "file",
    path,
    mode: isExecutable ? 0o755 : 0o644,
    size: withLf?.length ?? info.size,
    modified: info.mtime ?? undefined,
    chunks: withLf ? [withLf] : chunksOf(hostPath, path, info.size),
  };
}

function* chunksOf(hostPath: string, path: string, size: number): Generator<Uint8Array> {
  using file = reading(path, () => Deno.openSync(hostPath));
  for (let left = size; left > 0;) {
    const chunk = new Uint8Array(Math.min(left, READ_BYTES));
    const length = reading(path, () => file.readSync(chunk));
    if (length === null) throw changed(path);
    left -= length;
    yield chunk.subarray(0, length);
  }
}

function changed(path: string): Problem {
  return new Problem("unreadable", `${path} changed while kibble was reading it; run again`);
}
