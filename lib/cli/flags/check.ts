/** The flags and variables that become CheckOptions. */
import { RUNTIME_NAMES } from "../../../runtimes/runtime.ts";
import { type CheckOptions, DEFAULT_OPTIONS } from "../../machine/options.ts";
import { CHECK_KINDS, type CheckKind } from "../../judge/result.ts";
import { quote } from "../../shell/quote.ts";
import {
  type Arguments,
  choice,
  commaList,
  type Flag,
  type FlagGroups,
  nonEmpty,
  oneOf,
  positiveInteger,
  seconds,
  toggle,
  UsageError,
} from "./flag.ts";
import { fileError } from "../output.ts";
import { STRICT } from "./report.ts";
import { TOOLCHAINS } from "../../ecosystems/mod.ts";

const EXAMPLES = toggle("examples", "--examples=false runs installs and drift checks only");
const ONLY: Flag<CheckKind[]> = {
  name: "only",
  value: "KIND,...",
  help: "run only these kinds of check, such as example or go-install",
  choices: CHECK_KINDS,
  parse: (text) => commaList(text).map((kind) => oneOf(CHECK_KINDS, kind)),
};
const LANG: Flag<string[]> = {
  name: "lang",
  value: "LANG,...",
  help: "run only blocks in these languages",
  parse: commaList,
};
const SOURCE = choice("source", ["auto", "checkout", "published"], "build the working tree, or install the release");
const BREW_INSTALL = toggle("brew-install", "install Homebrew formulas, not only look them up");
const STOP = toggle("stop-on-first-fail", "stop at the first line that fails");
const ISOLATE = toggle("isolate", "start each block in a fresh session");

export const RUNTIME = {
  ...choice("runtime", ["auto", ...RUNTIME_NAMES], "what runs the lines"),
  variable: "KIBBLE_RUNTIME",
};
const IMAGE: Flag<string> = {
  name: "image",
  value: "IMAGE",
  help: "the image for lines that name no toolchain",
  parse: nonEmpty,
};
const PULL = { ...choice("pull", ["missing", "always", "never"], "when to pull images"), variable: "KIBBLE_PULL" };
const NETWORK = {
  ...choice("network", ["open", "install", "none"], "which lines have a network"),
  variable: "KIBBLE_NETWORK",
};
const CA_CERT: Flag<string> = {
  name: "ca-cert",
  value: "FILE",
  help: "trust these PEM certificates inside the sandbox",
  variable: "KIBBLE_CA_CERT",
  parse: readCertificates,
};
const ENV: Flag<{ name: string; value?: string }> = {
  name: "env",
  value: "NAME[=VALUE]",
  help: "pass a variable in; one taken from the host is masked in reports",
  parse(text) {
    const match = text.match(/^([A-Za-z_]\w*)(?:=(.*))?$/s);
    if (!match) throw new UsageError(`"${text.split("=")[0]}" is not a variable's name; write NAME or NAME=VALUE`);
    return { name: match[1], value: match[2] };
  },
};
const TIMEOUT: Flag<number> = {
  name: "timeout",
  value: "DURATION",
  help: "for each install (default 4m)",
  parse: seconds,
};
const LINE_TIMEOUT: Flag<number> = {
  name: "line-timeout",
  value: "DURATION",
  help: "for each line (default 90s)",
  parse: seconds,
};

const WORKERS: Flag<number> = {
  name: "workers",
  value: "N",
  help: "containers at once",
  variable: "KIBBLE_WORKERS",
  parse: positiveInteger,
};
const CACHE = toggle("cache", "keep installs between runs");
const CHANGED_SINCE: Flag<string> = {
  name: "changed-since",
  value: "REF",
  help: "check only the documents changed since this git ref, or all if code changed",
  parse: nonEmpty,
};
const SHARD: Flag<{ index: number; count: number }> = {
  name: "shard",
  value: "I/N",
  help: "check part I of N of the documents",
  parse(text) {
    const [index, count] = text.match(/^(\d{1,6})\/(\d{1,6})$/)?.slice(1).map(Number) ?? [0, 0];
    if (index < 1 || index > count) throw new UsageError(`"${text}" is not I/N with I from 1 to N, such as 2/4`);
    return { index, count };
  },
};

export const CHECK_FLAGS: FlagGroups = {
  "What to check": [EXAMPLES, ONLY, LANG, SOURCE, BREW_INSTALL, STOP, ISOLATE],
  "Sandbox": [RUNTIME, IMAGE, PULL, NETWORK, CA_CERT, ENV, TIMEOUT, LINE_TIMEOUT],
  "Speed": [WORKERS, CACHE, CHANGED_SINCE, SHARD],
};

export function checkOptions(args: Arguments): CheckOptions {
  const defaults = DEFAULT_OPTIONS;
  const passed = [...new Map(args.all(ENV).map(({ name, value }) => [name, value]))];
  const list = <T>(flag: Flag<T[]>) => args.typed(flag).length > 0 ? args.all(flag).flat() : undefined;
  return {
    ...defaults,
    runtime: args.get(RUNTIME) ?? defaults.runtime,
    pull: args.get(PULL) ?? defaults.pull,
    network: args.get(NETWORK) ?? defaults.network,
    source: args.get(SOURCE) ?? defaults.source,
    strict: args.get(STRICT) ?? defaults.strict,
    noFallback: forbidsFallback(args),
    images: definedOnly(TOOLCHAINS.map((toolchain) => [
      toolchain,
      toolchain === "base" && args.get(IMAGE) || args.variable(`KIBBLE_IMAGE_${toolchain.toUpperCase()}`) || undefined,
    ])),
    installTimeoutSeconds: args.get(TIMEOUT) ?? defaults.installTimeoutSeconds,
    lineTimeoutSeconds: args.get(LINE_TIMEOUT) ?? defaults.lineTimeoutSeconds,
    workers: args.get(WORKERS) ?? defaults.workers,
    caCertificates: args.get(CA_CERT),
    env: definedOnly(passed),
    secrets: definedOnly(passed.map(([name, value]) => [name, value === undefined ? args.variable(name) : undefined])),
    examples: args.get(EXAMPLES) ?? defaults.examples,
    only: list(ONLY),
    languages: list(LANG),
    stopOnFirstFail: args.get(STOP) ?? defaults.stopOnFirstFail,
    isolate: args.get(ISOLATE) ?? defaults.isolate,
    brewInstall: args.get(BREW_INSTALL) ?? defaults.brewInstall,
    cache: args.get(CACHE) ?? defaults.cache,
    changedSince: args.get(CHANGED_SINCE),
    shard: args.get(SHARD),
  };
}

export function forbidsFallback(args: Arguments): boolean {
  return args.variable("KIBBLE_NO_FALLBACK") === "1";
}

/** Not an error: CI withholds secrets from forks, and their lines are then skipped. */
export function unsetVariableWarnings(args: Arguments): string[] {
  return args.all(ENV).filter(({ name, value }) => value === undefined && args.variable(name) === undefined)
    .map(({ name }) => `--env ${name}: the variable is not set here, so it was not passed in`);
}

/** The typed flags that can change a line's verdict. A value given to `--env` is not repeated: it may be a secret. */
export function rerunFlags(args: Arguments): string[] {
  const shaping = [SOURCE, BREW_INSTALL, ISOLATE, RUNTIME, IMAGE, PULL, NETWORK, CA_CERT, TIMEOUT, LINE_TIMEOUT];
  return [
    ...shaping.flatMap((flag: Flag) => {
      if (flag.value) return args.typed(flag).slice(-1).map((text) => `--${flag.name} ${quote(text)}`);
      return args.get(flag) ? [`--${flag.name}`] : [];
    }),
    ...args.all(ENV).map(({ name }) => `--env ${name}`),
  ];
}

function definedOnly(entries: readonly (readonly [string, string | undefined])[]): Record<string, string> {
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** Only the certificates are taken, so a private key in the same file never enters a sandbox. */
function readCertificates(path: string): string {
  let text;
  try {
    text = Deno.readTextFileSync(path);
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${fileError(error)}`);
  }
  const certificates = text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (!certificates) {
    throw new UsageError(`${path} holds no PEM certificate; convert it with \`openssl x509 -inform der\``);
  }
  return `${certificates.join("\n")}\n`;
}
