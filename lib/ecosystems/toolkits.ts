/** Importing this loads every toolkit, so nothing that `--plan` needs may import it. */
import type { Toolchain } from "../repo/repository.ts";
import type { Driver } from "./driver.ts";
import type { Language } from "./language.ts";
import { ECOSYSTEMS } from "./mod.ts";
import type { Toolkit } from "./toolkit.ts";

export const TOOLKITS: readonly Toolkit[] = await Promise.all(ECOSYSTEMS.map((one) => one.toolkit?.() ?? {}));

export function toolkitOf(toolchain: Toolchain): Toolkit {
  return TOOLKITS[ECOSYSTEMS.findIndex((one) => one.toolchain === toolchain)];
}

export function driverOf({ toolchain, name }: Language): Driver {
  return toolkitOf(toolchain).drivers![name];
}
