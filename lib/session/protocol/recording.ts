import { Divider, Ends, Interleaved, type Stream } from "./capture.ts";
import type { Failure, Status } from "../evidence.ts";
import { type JobChange, jobChanges, withoutNotices } from "./notices.ts";
import { MARK_DIGITS } from "../supervisor.ts";
import { type Bytes, type Frame, fromBase64, toBytes, toText } from "./wire.ts";

/** A loop can fail a million times; the first few tell the story. */
const MOST_OBSERVATIONS = 100;

/** Everything that the sandbox has said about one line, and about what the line left running. */
export class Recording {
  /** Written to both pipes when the line ends. What follows it comes from the line's jobs. */
  readonly mark = `\x1e${crypto.randomUUID().slice(-MARK_DIGITS)}`;
  readonly failures: Failure[] = [];
  readonly statuses: Status[] = [];
  readonly pipelines: number[][] = [];
  readonly notFound = new Set<string>();
  /** Each value that `$!` took. */
  readonly background: number[] = [];
  syntaxError: string | undefined;
  sawReadyLog = false;
  /** Set once the session has signalled the line. What fails from then on is the session's doing. */
  interrupted = false;

  readonly #kills: number[] = [];
  readonly #closed = new Set<Bytes>();
  readonly #dividers = { out: new Divider(this.mark), err: new Divider(this.mark) };
  readonly #recent = { out: "", err: "" };
  readonly #streams: Readonly<Record<Stream, Ends>>;
  readonly #output: Interleaved;
  readonly #log: Interleaved;
  readonly #readyLog: Bytes | undefined;

  constructor(keep: number, readyLog?: string) {
    this.#streams = { out: new Ends(keep), err: new Ends(keep) };
    this.#output = new Interleaved(keep);
    this.#log = new Interleaved(keep);
    this.#readyLog = readyLog && toBytes(readyLog);
  }

  accept({ kind, payload }: Frame): void {
    const numbers = () => payload.split(" ").map(Number);
    if (kind === "out" || kind === "err") this.#add(kind, payload);
    else if (kind === "out64" || kind === "err64") this.#add(kind === "out64" ? "out" : "err", fromBase64(payload));
    else if (kind === "closed") this.#closed.add(payload);
    else if (kind === "unparsed") this.syntaxError = `${toText(payload)}\n`;
    else if (kind === "kills") this.#kills.push(Number(payload));
    else if (kind === "background") this.background.push(Number(payload));
    else if (this.interrupted) return;
    else if (kind === "missing" && this.notFound.size < MOST_OBSERVATIONS) this.notFound.add(toText(payload));
    else if (kind === "pipeline" && this.pipelines.length < MOST_OBSERVATIONS) this.pipelines.push(numbers());
    else if (kind === "failure" && this.failures.length < MOST_OBSERVATIONS) {
      this.failures.push({ command: toText(payload.slice(payload.indexOf(" ") + 1)), code: parseInt(payload) });
    } else if (kind === "status" && this.statuses.length < MOST_OBSERVATIONS) {
      const [code, within, ...words] = toText(payload).split(" ");
      this.statuses.push({ command: words.join(" "), code: Number(code), ...within !== "-" && { within } });
    }
  }

  /** All that the line itself printed has arrived. */
  get complete(): boolean {
    return (["out", "err"] as const).every((stream) => this.#dividers[stream].passed || this.#closed.has(stream));
  }

  /** Nothing holds its pipes any more. */
  get closed(): boolean {
    return this.#closed.size === 2;
  }

  get sawMemoryKill(): boolean {
    return this.#kills.at(-1) !== this.#kills[0];
  }

  get truncated(): boolean {
    return this.#streams.out.truncated || this.#streams.err.truncated;
  }

  jobChanges(): JobChange[] {
    return jobChanges(this.#streams.err.text());
  }

  stdout(): string {
    return this.#streams.out.text();
  }

  stderr(): string {
    return this.#withoutNotices(this.#streams.err.text());
  }

  output(): string {
    return this.#withoutNotices(this.#output.text());
  }

  log(): string {
    return this.#withoutNotices(this.#log.text());
  }

  #add(stream: Stream, bytes: Bytes): void {
    const { before, after } = this.#dividers[stream].divide(bytes);
    this.#streams[stream].add(before);
    this.#output.add(stream, before);
    this.#log.add(stream, before + after);
    if (!this.#readyLog) return;
    const recent = this.#recent[stream] + before + after;
    this.sawReadyLog ||= recent.includes(this.#readyLog);
    this.#recent[stream] = recent.slice(-this.#readyLog.length);
  }

  #withoutNotices(text: string): string {
    return withoutNotices(text, this.#streams.err.text(), this.background.length > 0);
  }
}
