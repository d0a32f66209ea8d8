import { Buffer } from "node:buffer";

const BLOCK_BYTES = 512;

/**
 * A tar of empty folders with a given owner (`uid:gid`). It stands in for `chown`, which fails on Docker when the
 * image's user is not root: there, even a side command run as root has no capabilities.
 */
export function emptyFoldersTar(paths: readonly string[], owner: string): ReadableStream<Uint8Array> {
  const [uid, gid] = owner.split(":").map(Number);
  const octal = (value: number, width: number) => `${value.toString(8).padStart(width - 1, "0")}\0`;
  const headers = paths.map((path) => {
    const header = Buffer.alloc(BLOCK_BYTES);
    header.write(`.${path}/`);
    const numbers = [octal(0o755, 8), octal(uid, 8), octal(gid, 8), octal(0, 12), octal(0, 12)];
    // The checksum counts its own field as spaces, and type 5 is a folder.
    header.write(`${numbers.join("")}${" ".repeat(8)}5`, 100);
    header.write("ustar\x0000", 257);
    header.write(octal(header.reduce((sum, byte) => sum + byte), 7), 148);
    return header;
  });
  return ReadableStream.from([Buffer.concat([...headers, Buffer.alloc(2 * BLOCK_BYTES)])]);
}
