import type { Config } from "../config.ts";
import { chatLoop } from "./chat_loop.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { Driver } from "./driver.ts";
import { kimi } from "./kimi.ts";
import { opencode } from "./opencode.ts";
import { programDriver } from "./program.ts";

const AGENTS = { claude, codex, kimi, opencode };

export function driverOf(config: Config["driver"]): Driver {
  return "maxTurns" in config ? chatLoop(config) : programDriver(config, AGENTS[config.kind]);
}
