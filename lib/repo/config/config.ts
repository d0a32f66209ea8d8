import type { Toolchain } from "../repository.ts";

/** The names that the config file may have, at the repository's root. */
export const CONFIG_FILES = [".kibble.yml", ".kibble.yaml"] as const;

/** `.kibble.yml`, with its defaults filled in. Paths are relative to the repository's root, with no `./`. */
export interface Config {
  readonly version: 1;
  /** These four stand in for the flags of the same names. */
  readonly source?: "auto" | "checkout" | "published";
  readonly strict?: boolean;
  readonly baseline?: string;
  readonly minVerified?: number;
  readonly images: Readonly<Partial<Record<Toolchain, string>>>;
  readonly services?: Readonly<Record<string, Service>>;
  readonly examples: {
    readonly disable: boolean;
    readonly packages: readonly string[];
    readonly docs: readonly string[];
    readonly skipDocs: readonly string[];
    readonly chains: readonly (readonly string[])[];
    readonly env: Readonly<Record<string, string>>;
    readonly substitutions: Readonly<Record<string, string>>;
    readonly fixtures: readonly { readonly path: string; readonly contents: string }[];
    readonly setup: readonly string[];
    readonly steps: readonly StepRule[];
  };
}

/** A container that runs beside each page. */
export interface Service {
  readonly image: string;
  readonly env: Readonly<Record<string, string>>;
  /** Each is `PORT`, or `PUBLISHED:PORT`. */
  readonly ports: readonly string[];
  /** A shell line that succeeds inside it once it is ready. */
  readonly ready?: string;
}

/** Applies to the lines that meet all of its selectors: `match`, `binary`, `subcommand` and `doc`. It has at least one. */
export interface StepRule {
  /** A plain substring of the line. */
  readonly match?: string;
  readonly binary?: string;
  readonly subcommand?: string;
  readonly doc?: string;
  /** Why the line is skipped. */
  readonly skip?: string;
  readonly run?: boolean;
  readonly nonzeroOk?: boolean;
  readonly background?: boolean;
  readonly readyLog?: string;
  /** In seconds. */
  readonly timeout?: number;
  readonly stdin?: string;
  readonly answers?: readonly string[];
  readonly terminal?: boolean;
  readonly status?: number;
  readonly substitutions?: Readonly<Record<string, string>>;
  readonly exactOutput?: boolean;
  /** Where the rule starts in the file. */
  readonly line: number;
}

export const DEFAULT_CONFIG: Config = {
  version: 1,
  images: {},
  examples: {
    disable: false,
    packages: [],
    docs: [],
    skipDocs: [],
    chains: [],
    env: {},
    substitutions: {},
    fixtures: [],
    setup: [],
    steps: [],
  },
};
