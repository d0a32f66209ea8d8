import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { removeFolder, SYSTEM_ENV } from "../local/folders.ts";
import { openRuntime } from "../mod.ts";
import { signalChild } from "../program.ts";
import type { Image, Runtime, RuntimeName, Sandbox, StartRequest } from "../runtime.ts";

/** A runtime under test, and all that it is told. */
export interface Target {
  readonly choice: RuntimeName | "auto";
  readonly env: Record<string, string>;
  readonly image: string;
}

export function variable(name: string): string {
  return Deno.env.get(name) ?? assert.fail(`${name} is not set; run the tests with scripts/test`);
}

export async function scratchFolder(): Promise<{ path: string } & AsyncDisposable> {
  const path = await Deno.makeTempDir({ dir: "/tmp" });
  return { path, [Symbol.asyncDispose]: () => removeFolder(path) };
}

/** An environment that names no engine and keeps everything in one folder. */
export function envIn(folder: string, more: Record<string, string> = {}): Record<string, string> {
  return { PATH: SYSTEM_ENV.PATH, HOME: folder, TMPDIR: folder, ...more };
}

export function engineTarget(choice: "docker" | "podman", folder: string, address?: string): Target {
  const name = choice === "docker" ? "DOCKER_HOST" : "CONTAINER_HOST";
  return { choice, env: envIn(folder, { [name]: address ?? variable(name) }), image: variable("KIBBLE_IMAGE_BASE") };
}

export async function open({ choice, env }: Pick<Target, "choice" | "env">): Promise<Runtime & AsyncDisposable> {
  const runtime = await openRuntime({ choice, allowFallback: false, env });
  return { ...runtime, [Symbol.asyncDispose]: runtime.close };
}

export function imageOf(runtime: Runtime, name: string): Promise<Image> {
  return runtime.ensureImage({ name, pull: "never", useCredentials: true });
}

export function start(runtime: Runtime, from: Image, more: Partial<StartRequest> = {}): Promise<Sandbox> {
  return runtime.start({ from, command: ["bash"], network: runtime.guarantees.network === "always", ...more });
}

export async function send(sandbox: Sandbox, text: string): Promise<void> {
  const writer = sandbox.input.getWriter();
  await writer.write(new TextEncoder().encode(text));
  writer.releaseLock();
}

export async function readUntil(sandbox: Sandbox, end: RegExp): Promise<string> {
  let text = "";
  for await (const chunk of sandbox.output.values({ preventCancel: true })) {
    text += new TextDecoder().decode(chunk);
    if (end.test(text)) return text;
  }
  assert.fail(`the output ended without ${end}: ${text}`);
}

/** Has the main process, a bash, run a script, and answers what it printed. */
export async function say(sandbox: Sandbox, script: string): Promise<string> {
  await send(sandbox, `${script}\necho "<done>"\n`);
  return (await readUntil(sandbox, /<done>\n$/)).replace("<done>\n", "").trim();
}

export async function eventually(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + 60_000; !await holds(); await sleep(50)) {
    assert(Date.now() < deadline, `gave up waiting until ${what}`);
  }
}

/** Whether any process of this machine, in a container or not, has this text in its arguments. */
export function isRunning(text: string): boolean {
  return [...Deno.readDirSync("/proc")].some(({ name }) => {
    try {
      return Deno.readTextFileSync(`/proc/${name}/cmdline`).includes(text);
    } catch {
      return false;
    }
  });
}

export function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Starts a server of the test's own, and waits until it listens. */
export async function serve([program, ...args]: string[], at: number | string): Promise<AsyncDisposable> {
  const child = new Deno.Command(program, { args, env: SYSTEM_ENV, stdout: "null", stderr: "null" }).spawn();
  let ended = false;
  child.status.then(() => ended = true);
  await eventually(`${program} listens`, () => {
    assert(!ended, `${program} ended`);
    if (typeof at === "string") return Deno.stat(at).then(() => true, () => false);
    return Deno.connect({ hostname: "127.0.0.1", port: at }).then(
      (connection) => (connection.close(), true),
      () => false,
    );
  });
  return {
    async [Symbol.asyncDispose]() {
      signalChild(child, "SIGTERM");
      await child.status;
    },
  };
}

export function writeProgram(path: string, script: string): void {
  Deno.writeTextFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/** How the key of the suite's kept snapshot begins, so that tests running beside it leave it alone. */
export const SUITE_KEY = "00000000";
