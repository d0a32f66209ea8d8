import { RuntimeError, type Sandbox } from "../../../runtimes/runtime.ts";
import { type Bytes, Decoder, type Frame, fromBase64, toText, word } from "./wire.ts";

/** The supervisor answers in milliseconds, so this much silence means that the engine is gone. */
const PATIENCE_MS = 60_000;
const MOST_LOOSE_BYTES = 16 * 1024 * 1024;

/** The conversation with the supervisor in a sandbox. */
export class Link {
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly #listeners = new Map<number, (frame: Frame) => void>();
  readonly #waiters = new Set<() => void>();
  #loose: Bytes = "";
  #lastId = 0;
  #lost: RuntimeError | undefined;

  constructor(sandbox: Sandbox) {
    this.#writer = sandbox.input.getWriter();
    this.#read(sandbox.output).then(() => this.#ended(), (cause) => this.#ended(cause));
  }

  /** Takes a new id, and hands its frames to the listener. */
  listen(listener: (frame: Frame) => void): number {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  forget(id: number): void {
    this.#listeners.delete(id);
  }

  /** Has the supervisor run some bash, which must be ASCII: see `word`. */
  send(command: string): void {
    this.#writer.write(new TextEncoder().encode(`${command.length}\n${command}`)).catch((cause) => this.#ended(cause));
  }

  /** As `send`, giving the frames that the command wrote under the id in `$request`. */
  async request(command: string): Promise<Frame[]> {
    const frames: Frame[] = [];
    const id = this.listen((frame) => frames.push(frame));
    this.send(`request=${id}; ${command}; frame end ${id}`);
    await this.expect(() => frames.at(-1)?.kind === "end");
    this.forget(id);
    return frames;
  }

  /** Runs a script beside the supervisor, with nothing of the shell's. It gives the output, or undefined if it failed. */
  async aside(script: string): Promise<string | undefined> {
    const frames: Frame[] = [];
    const id = this.listen((frame) => frames.push(frame));
    this.send(`aside ${id} ${word(script)} &`);
    await this.expect(() => frames.at(-1)?.kind === "end");
    this.forget(id);
    if (frames.pop()!.payload === "0") return toText(fromBase64(frames.map(({ payload }) => payload).join("")));
  }

  /** The bytes between frames since the last call, unless there were too many to keep. */
  takeLoose(): string | undefined {
    const loose = this.#loose;
    this.#loose = "";
    return loose.length > MOST_LOOSE_BYTES ? undefined : toText(loose);
  }

  /** Waits for frames to make the condition true, and says whether they did in time. */
  until(condition: () => boolean, milliseconds: number): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const look = (late = false) => {
        if (!this.#lost && !late && !condition()) return;
        clearTimeout(timer);
        this.#waiters.delete(look);
        if (this.#lost) reject(this.#lost);
        else resolve(condition());
      };
      const timer = setTimeout(() => look(true), Math.max(0, milliseconds));
      this.#waiters.add(look);
      look();
    });
  }

  /** As `until`, for what a living sandbox always does. */
  async expect(condition: () => boolean): Promise<void> {
    if (await this.until(condition, PATIENCE_MS)) return;
    throw this.fail("The sandbox stopped answering; check the engine with `kibble doctor`, and run again");
  }

  /** Makes every pending and later wait throw. The first cause is the one that is kept. */
  fail(message: string, cause?: unknown): RuntimeError {
    this.#lost ??= new RuntimeError(message, { cause });
    this.#wake();
    return this.#lost;
  }

  assertAlive(): void {
    if (this.#lost) throw this.#lost;
  }

  /** Closes the input, at which the supervisor ends what the session started, and then itself. */
  async hangUp(waitMilliseconds: number): Promise<void> {
    this.#writer.close().catch(() => {});
    await this.until(() => false, waitMilliseconds).catch(() => {});
  }

  async #read(output: ReadableStream<Uint8Array>): Promise<void> {
    const decoder = new Decoder();
    for await (const chunk of output) {
      for (const item of decoder.decode(chunk)) {
        if (typeof item !== "string") this.#listeners.get(item.id)?.(item);
        else if (this.#loose.length <= MOST_LOOSE_BYTES) this.#loose += item;
      }
      this.#wake();
    }
  }

  #ended(cause?: unknown): void {
    this.fail("The sandbox ended unexpectedly; check the engine with `kibble doctor`, and run again", cause);
  }

  #wake(): void {
    for (const look of this.#waiters) look();
  }
}
