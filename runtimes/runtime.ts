/**
 * The one interface to every engine. It is cut to the poorest of them: nerdctl cannot attach later, return an
 * exec's exit code or cut a network, so none of those is an operation here.
 */

export const RUNTIME_NAMES = ["docker", "podman", "nerdctl", "bubblewrap", "host"] as const;
export type RuntimeName = typeof RUNTIME_NAMES[number];
export type PullPolicy = "missing" | "always" | "never";

/** What a runtime can enforce. */
export interface Guarantees {
  /** Sandboxes start from an image, not from the host's own system folders. */
  readonly clean: boolean;
  /** Which values of `StartRequest.network` it honours. */
  readonly network: "either" | "never" | "always";
  /** False where an install would land on the host. */
  readonly installs: boolean;
  /** A sentence for each limit or wall that is missing here, to be said once. An engine may be slow to tell. */
  readonly unenforced: Promise<readonly string[]>;
}

/** What a sandbox starts from: an image, or a snapshot of another sandbox. */
export interface Image {
  /** The runtime's own handle. It changes when the contents do. */
  readonly id: string;
  /** For people: the reference that was asked for. A snapshot keeps its parent's. */
  readonly name: string;
}

/** What an image would run, under the engines' own names. */
export interface ImageConfig {
  readonly Entrypoint?: readonly string[] | null;
  readonly Cmd?: readonly string[] | null;
  readonly WorkingDir?: string;
  readonly Env?: readonly string[] | null;
  readonly ExposedPorts?: Readonly<Record<string, unknown>> | null;
}

export interface ImageRequest {
  readonly name: string;
  readonly pull: PullPolicy;
  /** False for an image that the repository named: untrusted text never gets the user's registry credentials. */
  readonly useCredentials: boolean;
  readonly onProgress?: (message: string) => void;
  readonly signal?: AbortSignal;
}

export interface StartRequest {
  readonly from: Image;
  /** The main process. It replaces the image's entry point, starts in `work`, and except on `host` is process 1. */
  readonly command: readonly string[];
  /** False leaves only the sandbox's own loopback. */
  readonly network: boolean;
  readonly terminal?: TerminalSize;
  /** The `name` of a sandbox whose network, loopback included, it shares. Only where `guarantees.clean`. */
  readonly beside?: string;
}

export interface TerminalSize {
  readonly columns: number;
  readonly rows: number;
}

/**
 * Folders as seen from inside. They exist, and are the same in every sandbox made from a snapshot. (`host` cannot
 * share a path between sandboxes, so it rewrites the old paths in the snapshot's text files and links.)
 */
export interface Folders {
  /** Empty at first; the caller's working files go here. */
  readonly work: string;
  /** For the caller's own helpers and state. */
  readonly scratch: string;
  readonly home: string;
}

export interface Sandbox {
  /** The engine's name for it, where there is an engine. */
  readonly name?: string;
  readonly folders: Folders;
  /** The main process's standard input. Closing it, or the death of this process, ends the sandbox. */
  readonly input: WritableStream<Uint8Array>;
  /** Its standard output and error as one stream. Ends with the sandbox. */
  readonly output: ReadableStream<Uint8Array>;
  /** Unpacks a tar into a folder, which is made if need be. Streams, and keeps modes and links. */
  put(folder: string, tar: ReadableStream<Uint8Array>): Promise<void>;
  /** Runs a side command that sees the main process's files, processes and ports. The answer is its standard output. */
  ask(command: readonly string[]): Promise<string>;
  /** Freezes the files. The snapshot goes when the runtime closes, unless it is kept under a key (hex digits). */
  snapshot(keepAs?: string): Promise<Image>;
  /** Never throws, and may be called twice. */
  remove(): Promise<void>;
}

/** A snapshot that outlives its run. */
export interface KeptSnapshot {
  readonly key: string;
  readonly image: Image;
  readonly created: Date;
  /** What it adds to its parent image. */
  readonly bytes: number;
}

export interface Runtime {
  readonly name: RuntimeName;
  readonly guarantees: Guarantees;
  ensureImage(request: ImageRequest): Promise<Image>;
  /** Empty where sandboxes are not made from images. */
  configOf(image: Image): Promise<ImageConfig>;
  start(request: StartRequest): Promise<Sandbox>;
  keptSnapshots(): Promise<KeptSnapshot[]>;
  discard(snapshot: KeptSnapshot): Promise<void>;
  /** Removes this run's sandboxes and snapshots, and stops any service that it started. Never throws. */
  close(): Promise<void>;
}

/** The runtime could not do its part. The message gives the cause, then the remedy. */
export class RuntimeError extends Error {
  override name = "RuntimeError";
}
