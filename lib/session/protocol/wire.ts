/**
 * What travels over a sandbox's one stream. Many processes write to it at once, so each message is a frame short
 * enough to be one atomic write: a NUL, `KIND ID PAYLOAD`, a newline. What a line prints only ever travels as a
 * payload, so it cannot imitate a frame. Bytes between frames are the shell's listing of its own state.
 */
import { Buffer } from "node:buffer";

/** One character per byte, so that a chunk may end in the middle of a UTF-8 sequence. */
export type Bytes = string;

export interface Frame {
  readonly kind: string;
  /** The line, shell or request that it is about. */
  readonly id: number;
  readonly payload: Bytes;
}

const LONGEST_FRAME = 8192;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", "0": "\0" };

/** Splits the stream into frames and the loose bytes between them, however it was cut into chunks. */
export class Decoder {
  #frame: Bytes | undefined;

  *decode(chunk: Uint8Array): Generator<Frame | Bytes> {
    const pieces = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1").split("\0");
    for (const [index, piece] of pieces.entries()) {
      // A NUL always starts afresh, so stray bytes cannot swallow the next frame.
      if (index > 0) this.#frame = "";
      let loose = piece;
      if (this.#frame !== undefined) {
        const end = piece.indexOf("\n");
        this.#frame = (this.#frame + (end < 0 ? piece : piece.slice(0, end))).slice(0, LONGEST_FRAME);
        if (end < 0) continue;
        const frame = parseFrame(this.#frame);
        this.#frame = undefined;
        if (frame) yield frame;
        loose = piece.slice(end + 1);
      }
      if (loose) yield loose;
    }
  }
}

function parseFrame(text: Bytes): Frame | undefined {
  const header = /^([a-z0-9]+) (\d+) /.exec(text);
  if (!header) return undefined;
  const payload = text.slice(header[0].length).replace(/\\(.)/gs, (_, letter) => ESCAPES[letter] ?? letter);
  return { kind: header[1], id: Number(header[2]), payload };
}

export function toText(bytes: Bytes): string {
  return Buffer.from(bytes, "latin1").toString();
}

export function fromBase64(payload: Bytes): Bytes {
  return Buffer.from(payload, "base64").toString("latin1");
}

export function toBytes(text: string): Bytes {
  return Buffer.from(text).toString("latin1");
}

/** Makes text one bash word of printable ASCII, which fits on a line in any locale. Bash cannot hold a NUL. */
export function word(text: string): string {
  const escape = (byte: string) => `\\${/['\\]/.test(byte) ? byte : byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `$'${toBytes(text.replaceAll("\0", "")).replace(/[^ -~]|['\\]/g, escape)}'`;
}

/** A template for bash in which backslashes are literal, and `\${` stands for bash's own `${`. */
export function bash(parts: TemplateStringsArray, ...values: readonly (string | number)[]): string {
  return String.raw({ raw: parts.raw.map((part) => part.replaceAll("\\${", "${")) }, ...values);
}
