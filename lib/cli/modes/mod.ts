import type { Mode } from "../command.ts";
import { mcp } from "./mcp.ts";
import { plan } from "./plan.ts";
import { suggest } from "./suggest.ts";
import { watch } from "./watch.ts";

export const MODES: readonly Mode[] = [
  plan,
  watch,
  mcp,
  suggest,
];
