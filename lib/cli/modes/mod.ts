import type { Mode } from "../command.ts";
import { plan } from "./plan.ts";
import { watch } from "./watch.ts";

export const MODES: readonly Mode[] = [
  plan,
  watch,
];
