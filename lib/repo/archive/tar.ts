import { createTarPacker, type TarHeader } from "modern-tar";

export type Entry =
  | { readonly type: "directory"; readonly path: string }
  | { readonly type: "symlink"; readonly path: string; readonly target: string }
  | {
    readonly type: "file";
    readonly path: string;
    readonly mode: number;
    readonly size: number;
    readonly modified?: Date;
    /** Exactly `size` bytes, in chunks that are not reused. */
    readonly chunks: Iterable<Uint8Array>;
  };

/** Every chunk costs its reader a system call, and a tar of small files is mostly 512-byte pieces. */
const CHUNK_BYTES = 256 * 1024;

/** A tar owned by root. Entries are taken only as it is read, and an error from them becomes the stream's. */
export function archiveEntries(entries: Iterable<Entry>): ReadableStream<Uint8Array> {
  return ReadableStream.from(largeChunks(entries));
}

/** A tar of files made from text. Their folders are left for the extractor to create, so existing ones keep their mode. */
export function archiveFiles(
  files: readonly { readonly path: string; readonly contents: string; readonly mode?: number }[],
): ReadableStream<Uint8Array> {
  return archiveEntries(files.map(({ path, contents, mode = 0o644 }) => {
    const bytes = new TextEncoder().encode(contents);
    return { type: "file", path, mode, size: bytes.length, chunks: [bytes] };
  }));
}

async function* largeChunks(entries: Iterable<Entry>): AsyncGenerator<Uint8Array> {
  const { readable, controller } = createTarPacker();
  pack(entries, controller).catch((error) => controller.error(error));
  const batch = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  for await (const chunk of readable) {
    if (length > 0 && length + chunk.length > CHUNK_BYTES) {
      yield batch.slice(0, length);
      length = 0;
    }
    if (chunk.length >= CHUNK_BYTES) {
      yield chunk;
    } else {
      batch.set(chunk, length);
      length += chunk.length;
    }
  }
  yield batch.subarray(0, length);
}

async function pack(entries: Iterable<Entry>, packer: ReturnType<typeof createTarPacker>["controller"]): Promise<void> {
  for (const entry of entries) {
    const body = packer.add({ ...headerOf(entry), uid: 0, gid: 0 }).getWriter();
    if (entry.type === "file") { for (const chunk of entry.chunks) await body.write(chunk); }
    await body.close();
  }
  packer.finalize();
}

function headerOf(entry: Entry): TarHeader {
  switch (entry.type) {
    case "directory":
      return { type: "directory", name: `${entry.path}/`, size: 0, mode: 0o755 };
    case "symlink":
      return { type: "symlink", name: entry.path, size: 0, mode: 0o777, linkname: entry.target };
    case "file":
      return { type: "file", name: entry.path, size: entry.size, mode: entry.mode, mtime: entry.modified };
  }
}
