import { Buffer } from "node:buffer";

const LONGEST_ANSWER = 16 * 1024 ** 2;

/** Gathers text up to a bound, since what a sandbox prints is not ours to trust. */
export class TextCollector {
  readonly #chunks: Uint8Array[] = [];
  #length = 0;

  add(chunk: Uint8Array): void {
    if (this.#length >= LONGEST_ANSWER) return;
    this.#chunks.push(chunk);
    this.#length += chunk.length;
  }

  toString(): string {
    return Buffer.concat(this.#chunks).toString();
  }
}

export async function boundedText(stream: AsyncIterable<Uint8Array>): Promise<string> {
  const text = new TextCollector();
  for await (const chunk of stream) text.add(chunk);
  return text.toString();
}

export function streamOf(text: string): ReadableStream<Uint8Array> {
  return new Blob([text]).stream();
}
