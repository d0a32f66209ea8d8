/** Docker starts a process of its own for each upload, so a small tar does better on the session's stream. */
import { Buffer } from "node:buffer";
import { quote } from "../../shell/quote.ts";

const SMALL_BYTES = 64 * 1024;

/** The bytes of a small tar, or else a stream of it all. */
export async function wholeIfSmall(tar: ReadableStream<Uint8Array>): Promise<Buffer | ReadableStream<Uint8Array>> {
  const head: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of tar.values({ preventCancel: true })) {
    head.push(chunk);
    if ((length += chunk.length) > SMALL_BYTES) break;
  }
  if (length <= SMALL_BYTES) return Buffer.concat(head);
  return ReadableStream.from(async function* () {
    yield* head;
    yield* tar;
  }());
}

export function unpackScript(folder: string, tar: Buffer): string {
  const place = quote(folder);
  return `[[ -d ${place} ]] && printf %s ${
    tar.toString("base64")
  } | base64 -d | tar -xpf - --no-same-owner -C ${place}`;
}
