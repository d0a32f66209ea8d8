import type { Setting } from "../judge/case.ts";
import type { Install } from "../plan/plan.ts";
import type { Toolchain } from "../repo/repository.ts";
import type { Session } from "../session/session.ts";
import type { Recall } from "./cache/answers.ts";

/** The state that documents and help probes start from: a snapshot of an install, or of a machine with none. */
export interface Base {
  /** `isNew` rules out a container that has served before, which would have the same name and address. */
  open(network: boolean, isNew?: boolean): Promise<Session>;
  /** Under `--cache`, what the install's programs answered in earlier runs. */
  readonly recall?: Recall;
  /** The name of the image under it. */
  readonly image: string;
  readonly toolchain: Toolchain;
  readonly state: Exclude<Setting["install"], "installing">;
  readonly install?: Install;
  readonly source?: "checkout" | "published";
  /** What the install made: a bare name on PATH, or the full path of a program that was only built. */
  readonly programs: readonly string[];
  /** The repository's root inside: its clone, or else the copy. Undefined for the copy of a machine that has no snapshot. */
  readonly tree?: string;
  /** The install's own document goes on in the folder where the install ended. */
  readonly staysInFolder: boolean;
}
