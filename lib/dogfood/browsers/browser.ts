import { findUsersProgram } from "../process/process.ts";
import type { Project } from "../project.ts";

export type ToolArguments = Readonly<Record<string, unknown>>;

export interface Tool {
  readonly name: string;
  readonly description?: string;
  readonly inputSchema: { readonly type: "object" };
}

export interface Faults {
  /** An exception that nothing caught starts with `Uncaught`. */
  readonly consoleErrors: readonly string[];
  readonly failedRequests: readonly string[];
}

/** One fresh, headless browser. Every call throws if it fails. */
export interface Browser {
  readonly tools: readonly Tool[];
  /** The tools that type into a field. Only they are given a password. */
  readonly typingTools: readonly string[];
  call(name: string, args: ToolArguments, signal: AbortSignal): Promise<string>;
  /** An open dialog keeps the evidence from being read. */
  dismissDialog?(signal: AbortSignal): Promise<unknown>;
  /** A PNG. */
  screenshot(signal: AbortSignal): Promise<Uint8Array>;
  /** Since the browser opened. */
  faults(signal: AbortSignal): Promise<Faults>;
}

export interface Opening {
  readonly project: Project;
  /** Private, and removed afterwards. */
  readonly scratch: string;
  readonly signal: AbortSignal;
  /** Takes what ends the browser. It is run even if the opening fails half-way. */
  defer(close: () => Promise<void>): void;
}

export type OpenBrowser = (opening: Opening) => Promise<Browser>;

/** Undefined leaves the choice to the adapter. */
export function chromiumOf({ config, env }: Project): string | undefined {
  return config.browser.executablePath ??
    ["chromium", "chromium-browser", "google-chrome"].map((name) => findUsersProgram(name, env)).find(Boolean);
}

/** Chromium refuses to start as root with its sandbox on. */
export function chromiumArguments({ config }: Project): string[] {
  return [...config.browser.args, ...Deno.uid() === 0 ? ["--no-sandbox"] : []];
}
