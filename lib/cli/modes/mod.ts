import type { Mode } from "../command.ts";
import { plan } from "./plan.ts";

export const MODES: readonly Mode[] = [
  plan,
];
