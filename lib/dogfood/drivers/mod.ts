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
  if (config.kind === "plain") {
    const remedy = "write the journey in plain steps, or choose a driver in dogfoodrc.json";
    return { isProgram: false, follow: () => Promise.reject(new Error(`this needs a model; ${remedy}`)) };
  }
  return "maxTurns" in config ? chatLoop(config) : programDriver(config, AGENTS[config.kind]);
}
