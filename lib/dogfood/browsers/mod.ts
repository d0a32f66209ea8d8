import type { Config } from "../config.ts";
import { openAgentBrowser } from "./agent_browser.ts";
import type { OpenBrowser } from "./browser.ts";
import { openPlaywright } from "./playwright.ts";
import { openStagehand } from "./stagehand.ts";

export const OPENERS: Readonly<Record<Config["browser"]["kind"], OpenBrowser>> = {
  "playwright-mcp": openPlaywright,
  "agent-browser": openAgentBrowser,
  "stagehand": openStagehand,
};
