import type { PullPolicy, RuntimeName } from "../../runtimes/runtime.ts";
import type { CheckKind } from "../judge/result.ts";
import type { Toolchain } from "../repo/repository.ts";

/** What the user chose, with flags and environment already merged. */
export interface CheckOptions {
  readonly runtime: RuntimeName | "auto";
  readonly pull: PullPolicy;
  readonly network: "open" | "install" | "none";
  readonly source: "auto" | "checkout" | "published";
  /** Under either of these, `auto` never falls back to bubblewrap. */
  readonly strict: boolean;
  readonly noFallback: boolean;
  /** From `--image` (as `base`) and the KIBBLE_IMAGE_ variables. They win over `.kibble.yml`. */
  readonly images: Readonly<Partial<Record<Toolchain, string>>>;
  readonly installTimeoutSeconds: number;
  readonly lineTimeoutSeconds: number;
  readonly workers: number;
  /** The PEM text of `--ca-cert`. */
  readonly caCertificates?: string;
  /** `--env NAME=VALUE`. */
  readonly env: Readonly<Record<string, string>>;
  /** `--env NAME`, with the host's values: masked in reports. */
  readonly secrets: Readonly<Record<string, string>>;
  readonly examples: boolean;
  readonly only?: readonly CheckKind[];
  /** `--lang`, as typed. */
  readonly languages?: readonly string[];
  readonly stopOnFirstFail: boolean;
  /** Only whether each line passes is wanted, so none is tried again. */
  readonly firstTryOnly?: boolean;
  readonly isolate: boolean;
  readonly brewInstall: boolean;
  readonly cache: boolean;
  /** The absolute paths of the reports that the run writes. They are no change to the repository. */
  readonly outputs?: readonly string[];
  readonly changedSince?: string;
  /** `index` counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
}

export const DEFAULT_OPTIONS: CheckOptions = {
  runtime: "auto",
  pull: "missing",
  network: "open",
  source: "auto",
  strict: false,
  noFallback: false,
  images: {},
  installTimeoutSeconds: 240,
  lineTimeoutSeconds: 90,
  workers: Math.min(8, Math.max(2, navigator.hardwareConcurrency)),
  env: {},
  secrets: {},
  examples: true,
  stopOnFirstFail: false,
  isolate: false,
  brewInstall: false,
  cache: false,
};
