/** What an adapter supplies. `manage` turns it into a Runtime, adding what all of them share. */
import type { Folders, Guarantees, Image, ImageConfig, ImageRequest, KeptSnapshot, RuntimeName } from "./runtime.ts";

export type Environment = Readonly<Record<string, string>>;

export interface Channel {
  readonly input: WritableStream<Uint8Array>;
  readonly output: ReadableStream<Uint8Array>;
}

export interface Outcome {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface SideOptions {
  readonly stdin?: ReadableStream<Uint8Array>;
  /** Asked only of a box that has no `upload`. */
  readonly asRoot?: boolean;
}

/** A sandbox that is being made. It can be destroyed at any point, also when `launch` failed. */
export interface Box {
  /** Where `work` and `scratch` are to be. */
  readonly folders: Omit<Folders, "home">;
  /** Known once it is launched. */
  readonly name?: string;
  launch(command: readonly string[]): Promise<Channel>;
  /** Rejects only if the sandbox is lost, whatever the command's exit code. */
  side(command: readonly string[], options?: SideOptions): Promise<Outcome>;
  /** A way to unpack as root that needs no `tar` inside. The folder exists. */
  upload?(folder: string, tar: ReadableStream<Uint8Array>): Promise<void>;
  /** Answers the new image's id. */
  snapshot(keepAs?: string): Promise<string>;
  destroy(): Promise<void>;
}

export interface Adapter {
  readonly name: RuntimeName;
  readonly endpoint: string;
  readonly version: string;
  readonly guarantees: Guarantees;
  ensureImage(request: ImageRequest): Promise<Image>;
  configOf?(image: Image): Promise<ImageConfig>;
  box(from: Image, network: boolean, beside?: string): Box;
  keptSnapshots(): Promise<KeptSnapshot[]>;
  discard(snapshot: KeptSnapshot): Promise<void>;
  /** Removes what runs that were killed left behind. */
  sweep(): Promise<void>;
  /** Called once every box is destroyed. */
  close(): Promise<void>;
}
