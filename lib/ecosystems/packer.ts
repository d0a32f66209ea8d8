import { packageKey } from "../repo/package_key.ts";
import type { Manifest, Repository } from "../repo/repository.ts";
import type { Call, Word } from "../shell/command.ts";
import { quote } from "../shell/quote.ts";
import type { Install } from "../plan/plan.ts";

/** Shell words. The working tree, a copy of it that may be built in, and where the packages go. */
export const TREE = `"$__tree"`;
export const BUILD = `"$__packages"/build`;
export const PACKAGES = `"$__packages"`;
/** For tools and half-made packages, which would end up in a package if they lay in the copy. */
export const SPARE = `"$__packages"/spare`;

/** How one ecosystem's install gets the working tree's package in place of the published one. */
export interface Packing {
  /** Makes the packages, in a subshell that stops at the first error. `$__offline` is set when there is no network. */
  readonly pack: string;
  /** Shell words by the variables that they are exported as, for as long as the install runs. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The installers that `pack` calls, and that the image may lack. */
  readonly installers?: readonly string[];
  /** The package is the same whether or not the tree is a git repository. */
  readonly ignoresGit?: boolean;
  /** Words of the documented line, and the shell text that stands in for each. */
  readonly swaps: ReadonlyMap<Word, string>;
  /** Where the package gets more than a reader would. A release script may mend that, so it is no finding. */
  readonly warnings?: readonly string[];
}

/** One call on an install's line. */
export interface Request {
  readonly call: Call;
  /** Its words that name what it installs. */
  readonly words: readonly Word[];
}

/** Undefined if nothing that is asked for is a package of the repository. */
export type Packer = (requests: readonly Request[], repository: Repository, install: Install) => Packing | undefined;

export type Named = Manifest & { readonly name: string };

export function packagesOf(repository: Repository, toolchain: Manifest["toolchain"]): Named[] {
  return repository.manifests.filter((manifest): manifest is Named =>
    manifest.toolchain === toolchain && !!manifest.name
  );
}

export function named(packages: readonly Named[], name: string): Named | undefined {
  return packages.find((manifest) => packageKey(manifest.name) === packageKey(name));
}

/** Some packages and the siblings that they depend on, each after its dependencies. */
export function withSiblings(
  wanted: Iterable<Named>,
  packages: readonly Named[],
  dependenciesOf: (manifest: Named) => readonly string[],
): Named[] {
  const seen = new Set<Named>();
  const visit = (manifest: Named): Named[] => {
    if (seen.has(manifest)) return [];
    seen.add(manifest);
    return [...dependenciesOf(manifest).flatMap((name) => named(packages, name) ?? []).flatMap(visit), manifest];
  };
  return [...wanted].flatMap(visit);
}

export function under(root: string, path: string): string {
  return path ? `${root}/${quote(path)}` : root;
}

/** The flags of a call that match, with their values. */
export function flagWords({ args }: Call, flag: RegExp): Word[] {
  return args.filter((word, index) => {
    const before = args[index - 1]?.value ?? "";
    return flag.test(word.value) || flag.test(before) && !before.includes("=");
  });
}

export const COPY_TREE = `cp -a ${TREE} ${BUILD}`;
/** For a packager that asks git, where the tree is not a repository. */
export const COMMIT_COPY =
  `cd ${BUILD}; [ -e .git ] || { git init -q; git add -Af; git commit -qm 'The working tree'; }`;
