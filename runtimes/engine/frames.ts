import { Buffer } from "node:buffer";

const HEADER_BYTES = 8;
const STREAMS = ["stdout", "stdout", "stderr", "engine"] as const;

export interface Piece {
  /** `engine` carries an error of the engine's own. */
  readonly stream: typeof STREAMS[number];
  readonly bytes: Uint8Array;
}

/** Splits an engine's multiplexed stream. A frame is passed on in pieces as it arrives, so its size costs no memory. */
export async function* decodeFrames(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Piece> {
  const header = Buffer.alloc(HEADER_BYTES);
  let headerLength = 0;
  let remaining = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      if (remaining > 0) {
        const bytes = chunk.subarray(at, at + remaining);
        at += bytes.length;
        remaining -= bytes.length;
        yield { stream: STREAMS[header[0]], bytes };
        continue;
      }
      header[headerLength++] = chunk[at++];
      if (headerLength < HEADER_BYTES) continue;
      if (header[0] >= STREAMS.length) throw new Error("the engine sent a stream that is not framed");
      headerLength = 0;
      remaining = header.readUInt32BE(4);
    }
  }
  if (remaining > 0 || headerLength > 0) throw new Error("the engine's stream was cut short");
}
