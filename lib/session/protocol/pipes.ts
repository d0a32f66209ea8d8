import type { Link } from "./link.ts";
import { HANDED_ON_BYTES } from "../supervisor.ts";
import type { Frame } from "./wire.ts";

/**
 * A line's standard output and error, with the two processes that carry them to the stream. Starting those costs as
 * much as all the rest of a short line, so a line that leaves nothing running passes them on to the next.
 */
export class Pipes {
  readonly #id: number;
  #listener: (frame: Frame) => void = () => {};
  #opened: Frame | undefined;
  #isSliced = false;
  #bytes = 0;
  #isClosed = false;

  /** `keep` bytes are kept of each end of a slice, which lasts for `seconds`. */
  constructor(private readonly link: Link, private readonly keep: number, private readonly seconds: number) {
    this.#id = link.listen((frame) => {
      if (frame.kind === "opened") this.#opened = frame;
      this.#isSliced ||= frame.kind === "sliced";
      this.#bytes += frame.payload.length;
      this.#listener(frame);
    });
  }

  get areOpen(): boolean {
    return this.#opened !== undefined && !this.#isClosed;
  }

  /** Output now comes in slices, and the last arrives at once only if the pipes are closed. */
  get isSliced(): boolean {
    return this.#isSliced;
  }

  get isWorn(): boolean {
    return this.#isSliced || this.#bytes > HANDED_ON_BYTES;
  }

  /** Hands what comes from now on to the listener, and gives the supervisor's command that readies the pipes. */
  connect(listener: (frame: Frame) => void): string {
    this.#listener = listener;
    if (!this.#opened) return `open_pipes ${this.#id} ${this.keep} ${this.seconds}`;
    listener(this.#opened);
    return ":";
  }

  /** What still holds them, such as a job, goes on being heard. */
  close(): void {
    if (this.areOpen) this.link.send("close_pipes");
    this.#isClosed = true;
  }

  forget(): void {
    this.close();
    this.link.forget(this.#id);
  }
}
