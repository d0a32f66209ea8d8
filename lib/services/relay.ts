/** Hears the `docker` commands of a session, through a sandbox that shares its loopback. */
import { Buffer } from "node:buffer";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Image, Sandbox } from "../../runtimes/runtime.ts";
import type { RunContext } from "../machine/context.ts";
import { quote } from "../shell/quote.ts";
import type { Result, Shell } from "./box.ts";
import RELAY from "./guest/relay.pl" with { type: "text" };
import { type Port, Refusal } from "./spec.ts";

export const RELAY_PORT = 2374;

/** `shell` runs in the command's own folder and environment, and can read its input. */
export type Handler = (words: readonly string[], shell: Shell) => Promise<Result>;

export class Relay {
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #lines: AsyncIterator<string>;

  private constructor(private readonly sandbox: Sandbox) {
    this.#input = sandbox.input.getWriter();
    this.#lines = createInterface({ input: Readable.from(sandbox.output) })[Symbol.asyncIterator]();
  }

  static async open(run: RunContext, from: Image, beside: string, handler: Handler): Promise<Relay> {
    const command = ["perl", "-e", RELAY, String(RELAY_PORT)];
    const relay = new Relay(await run.opened!.start({ from, beside, network: false, command }));
    await relay.#lines.next();
    // If it is lost, the commands in the session fail and say so.
    relay.#serve(handler).catch(() => relay.close());
    return relay;
  }

  /** A target of 0 ends the forwarding. */
  forward({ published, target }: Port): Promise<void> {
    return this.#send(`forward ${published} ${target}`);
  }

  close(): Promise<void> {
    return this.sandbox.remove();
  }

  #send(line: string): Promise<void> {
    return this.#input.write(new TextEncoder().encode(`${line}\n`));
  }

  /** Undefined when the command has gone. */
  async #hear(): Promise<string | undefined> {
    while (true) {
      const { value, done } = await this.#lines.next();
      if (done) throw new Error("the relay has ended");
      if (value === "closed") return undefined;
      if (value.startsWith("said ")) return Buffer.from(value.slice(5), "base64").toString();
    }
  }

  async #serve(handler: Handler): Promise<never> {
    const tell = (verb: string, script: string) => this.#send(`${verb} ${Buffer.from(script).toString("base64")}`);
    while (true) {
      const words = await this.#hear();
      if (words === undefined) continue;
      let isGone = false;
      const shell: Shell = async (script) => {
        const said = isGone ? undefined : await tell("ask", script).then(() => this.#hear());
        if (said !== undefined) return said;
        isGone = true;
        throw new Refusal("unverified", "the command ended before its container did");
      };
      const { code = 0, stdout, stderr } = await handler(words.split("\0").slice(0, -1), shell);
      if (!isGone) await tell("end", `printf %s ${quote(stdout)}; printf %s ${quote(stderr)} >&2; exit ${code}`);
    }
  }
}
