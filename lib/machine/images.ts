import type { Repository, Toolchain } from "../repo/repository.ts";
import type { CheckOptions } from "./options.ts";
import { ecosystemOf } from "../ecosystems/mod.ts";

/** `fromRepository` says that untrusted text named it. */
export function chooseImage(
  toolchain: Toolchain,
  repository: Repository,
  options: Pick<CheckOptions, "images">,
): { name: string; fromRepository: boolean } {
  const chosen = options.images[toolchain];
  const configured = repository.config.images[toolchain];
  const requires = repository.manifests.find((manifest) => manifest.toolchain === toolchain)?.requires;
  return {
    name: chosen ?? configured ?? ecosystemOf(toolchain).image(requires),
    fromRepository: !chosen && !!configured,
  };
}
