import { join } from "node:path";
import { z } from "zod";
import { clip } from "../report/text.ts";
import type { Browser, Faults, Tool, ToolArguments } from "./browsers/browser.ts";
import { OPENERS } from "./browsers/mod.ts";
import { argumentsOf, toolOf } from "./browsers/page_tools.ts";
import { findingBlock, FINDINGS_FILE, FINDINGS_HEADER, findingSchema } from "./triage/findings.ts";
import { maskValue } from "./mask.ts";
import { within } from "./process/process.ts";
import type { Project } from "./project.ts";
import { type Journey, PASSWORD } from "./scenario.ts";
import { FORMAT, readText, writeWhole } from "./stored.ts";
import { elementsIn, shows } from "./plain/page.ts";
import { Recorder } from "./plain/recording.ts";

export interface Reply {
  readonly text: string;
  readonly image?: Uint8Array;
  readonly isError?: boolean;
}

const CHECK = z.object({ text: z.string().trim().min(1), absent: z.boolean().optional() });

const OWN_TOOLS = [
  toolOf("screenshot", "Keep a picture of the page as evidence", {}),
  toolOf(
    "check",
    "Confirm that the page shows a text, or with absent that it does not. Call it for each thing that you verify",
    CHECK.shape,
  ),
  toolOf("report_finding", "Record one bug that you saw in the app", findingSchema.shape),
];

const EVIDENCE_SECONDS = 15;

/** Everything that a driver can do in one attempt. It records each step, and stands between the model and the password. */
export class Toolbox {
  /** Why the browser could not be used. No verdict about the app is then believed. */
  broken?: string;
  browserCalls = 0;
  /** The last snapshot, unmasked. */
  lastPage = "";
  readonly recorder = new Recorder();
  private browser?: Promise<Browser>;
  private close?: () => Promise<void>;
  private steps = 0;
  private readonly started = performance.now();

  constructor(
    private readonly project: Project,
    private readonly journey: Journey,
    private readonly folders: { readonly scope: string; readonly scratch: string },
    private readonly signal: AbortSignal,
  ) {}

  async tools(): Promise<Tool[]> {
    return [...(await this.open()).tools, ...OWN_TOOLS];
  }

  /** A failed call is a reply too, so that the model can try another way. */
  async call(tool: string, args: unknown): Promise<Reply> {
    this.signal.throwIfAborted();
    const { masks } = this.project;
    const step = String(++this.steps).padStart(4, "0");
    const at = new Date().toISOString();
    const reply = await this.perform(tool, args, step).catch((error): Reply => (
      { text: `Error: ${error.message}`, isError: true }
    ));
    const record = {
      version: FORMAT,
      at,
      tool: masks.all(tool),
      arguments: maskValue(args ?? null, masks.all),
      ok: !reply.isError,
      result: clip(masks.all(reply.text), 8000),
    };
    writeWhole(join(this.folders.scope, "steps", `${step}-kibble.json`), `${JSON.stringify(record)}\n`);
    const isLate = performance.now() - this.started > this.journey.timeoutSeconds * 800;
    return { ...reply, text: (isLate ? "Time is nearly up: finish now.\n\n" : "") + masks.forModel(reply.text) };
  }

  /** Undefined if the browser was never opened, or cannot be asked now. */
  async faults(): Promise<Faults | undefined> {
    return await this.browser?.then((browser) => browser.faults(within(EVIDENCE_SECONDS))).catch(() => undefined);
  }

  /** Takes the last screenshot and ends the browser. Gives its faults, unless it was never opened or has hung. */
  async finish(): Promise<Faults | undefined> {
    try {
      await this.browser?.then((browser) => browser.dismissDialog?.(within(5))).catch(() => {});
      const faults = await this.faults();
      if (faults) await this.screenshot("final", within(EVIDENCE_SECONDS)).catch(() => {});
      return faults;
    } finally {
      await this.close?.();
    }
  }

  private open(): Promise<Browser> {
    const { project, signal, folders: { scratch } } = this;
    const { kind } = project.config.browser;
    return this.browser ??= OPENERS[kind]({ project, scratch, signal, defer: (close) => this.close = close })
      .catch((cause) => {
        throw new Error(this.broken = `the browser (${kind}) did not start: ${cause.message}`, { cause });
      });
  }

  private async perform(tool: string, given: unknown, step: string): Promise<Reply> {
    const args: ToolArguments = argumentsOf(z.record(z.string(), z.unknown(), "Give a JSON object"), given);
    if (tool === "report_finding") return this.report(args);
    if (tool === "screenshot") {
      return { text: "The screenshot is kept.", image: await this.screenshot(step, this.signal) };
    }
    const browser = await this.open();
    if (tool === "check") {
      const { text, absent = false } = argumentsOf(CHECK, args);
      this.lastPage = await browser.call(
        browser.tools.find(({ name }) => name.endsWith("snapshot"))!.name,
        {},
        this.signal,
      );
      if (shows(this.lastPage, text) === absent) {
        throw new Error(absent ? "The page shows that" : "The page does not show that");
      }
      this.recorder.note(tool, args, this.lastPage);
      return { text: "Confirmed." };
    }
    if (!browser.tools.some(({ name }) => name === tool)) throw new Error(`There is no tool named ${tool}`);
    const typed = browser.typingTools.includes(tool)
      ? maskValue(args, (text) => text.split(PASSWORD).join(this.journey.password))
      : args;
    const text = await browser.call(tool, typed, this.signal).catch((error) => {
      if (/^(Connection closed|Not connected)$/.test(error.message)) this.broken = "the browser's server crashed";
      throw error;
    });
    this.browserCalls++;
    this.recorder.note(tool, args, this.lastPage);
    // A part of the page would not say how many elements share a name.
    const isWhole = tool.endsWith("snapshot")
      ? !args.target && !args.depth
      : !tool.endsWith("find") && elementsIn(text).length > 0;
    if (isWhole) this.lastPage = text;
    return { text };
  }

  private report(args: ToolArguments): Reply {
    const path = join(this.folders.scope, FINDINGS_FILE);
    const { severity, ...texts } = argumentsOf(findingSchema, args);
    const block = findingBlock({ severity, ...maskValue(texts, this.project.masks.all) });
    writeWhole(path, (readText(path) ?? FINDINGS_HEADER) + block);
    return { text: "The finding is recorded." };
  }

  private async screenshot(name: string, signal: AbortSignal): Promise<Uint8Array> {
    const image = await (await this.open()).screenshot(signal);
    writeWhole(join(this.folders.scope, "screenshots", `${name}.png`), image);
    return image;
  }
}
