import { type Bytes, toText } from "./wire.ts";

export type Stream = "out" | "err";

const LONGEST_UNBROKEN = 4096;

/** Keeps both ends of any amount of output. */
export class Ends {
  #head: Bytes = "";
  #tail: Bytes = "";
  #length = 0;

  constructor(private readonly keep: number) {}

  add(bytes: Bytes): void {
    const room = this.keep - this.#head.length;
    this.#length += bytes.length;
    this.#head += bytes.slice(0, room);
    this.#tail += bytes.slice(room);
    if (this.#tail.length > 2 * this.keep) this.#tail = this.#tail.slice(-this.keep);
  }

  get truncated(): boolean {
    return this.#length > 2 * this.keep;
  }

  text(more: Bytes = ""): string {
    return toText(this.#head + (this.truncated ? "\n[...]\n" : "") + this.#tail.slice(-this.keep) + more);
  }
}

/** Both streams in one text, joined by whole lines so that neither cuts into the other. */
export class Interleaved {
  readonly #ends: Ends;
  readonly #unfinished = new Map<Stream, Bytes>();

  constructor(keep: number) {
    this.#ends = new Ends(keep);
  }

  add(stream: Stream, bytes: Bytes): void {
    const text = (this.#unfinished.get(stream) ?? "") + bytes;
    const lineEnd = text.lastIndexOf("\n") + 1;
    const end = text.length - lineEnd > LONGEST_UNBROKEN ? text.length : lineEnd;
    this.#ends.add(text.slice(0, end));
    this.#unfinished.set(stream, text.slice(end));
  }

  text(): string {
    return this.#ends.text([...this.#unfinished.values()].join(""));
  }
}

/** Splits a stream at a mark, which may arrive in pieces. */
export class Divider {
  #held: Bytes = "";
  #passed = false;

  constructor(private readonly mark: Bytes) {}

  get passed(): boolean {
    return this.#passed;
  }

  divide(bytes: Bytes): { readonly before: Bytes; readonly after: Bytes } {
    if (this.#passed) return { before: "", after: bytes };
    const text = this.#held + bytes;
    const at = text.indexOf(this.mark);
    if (at >= 0) {
      this.#passed = true;
      return { before: text.slice(0, at), after: text.slice(at + this.mark.length) };
    }
    const start = text.lastIndexOf(this.mark[0]);
    this.#held = start >= 0 && this.mark.startsWith(text.slice(start)) ? text.slice(start) : "";
    return { before: text.slice(0, text.length - this.#held.length), after: "" };
  }
}
