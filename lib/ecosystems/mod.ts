import type { Install } from "../plan/plan.ts";
import type { Toolchain } from "../repo/repository.ts";
import { brew } from "./brew/mod.ts";
import { dotnet } from "./dotnet/mod.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go/mod.ts";
import { native } from "./native/mod.ts";
import { node } from "./node/mod.ts";
import { python } from "./python/mod.ts";
import { rust } from "./rust/mod.ts";
import { jvm } from "./jvm/mod.ts";
import { php } from "./php/mod.ts";
import { ruby } from "./ruby/mod.ts";

/** Where a recipe uses several, the first is the hardest to do without. */
export const ECOSYSTEMS: readonly Ecosystem[] = [rust, go, node, python, jvm, ruby, php, dotnet, native, brew];

export const TOOLCHAINS: readonly Toolchain[] = ECOSYSTEMS.map(({ toolchain }) => toolchain);

export const INSTALL_KINDS: readonly string[] = [
  ...ECOSYSTEMS.flatMap(({ installKinds = [] }) => installKinds),
  "library-install",
  "git-clone",
  "script-install",
  "checkout-build",
];

export function ecosystemOf(toolchain: Toolchain): Ecosystem {
  return ECOSYSTEMS.find((ecosystem) => ecosystem.toolchain === toolchain)!;
}

export function isLookedUp({ toolchain }: { readonly toolchain: Toolchain }): boolean {
  return ecosystemOf(toolchain).lookUp !== undefined;
}

/** After it, the package can be imported. */
export function isImportable({ kind, toolchain }: Pick<Install, "kind" | "toolchain">): boolean {
  return kind === "library-install" || kind === ecosystemOf(toolchain).importableKind;
}
