/** A sandbox that holds a service or a stage of a build. Its image needs only `sh` and the usual small tools. */
import { Buffer } from "node:buffer";
import type { Sandbox, StartRequest } from "../../runtimes/runtime.ts";
import type { RunContext } from "../machine/context.ts";
import { CA_VARIABLES, exports } from "../machine/provision.ts";
import { archiveFiles } from "../repo/archive/tar.ts";
import { quote } from "../shell/quote.ts";
import { type Launch, Refusal } from "./spec.ts";

const CHUNK_BYTES = 4 * 1024 ** 2;
const OUTPUT_BYTES = 1024 ** 2;

/** Runs a script somewhere, and gives what it printed. */
export type Shell = (script: string) => Promise<string>;

export interface Result {
  /** Undefined while it runs. */
  readonly code?: number;
  readonly stdout: string;
  readonly stderr: string;
}

export class Box {
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly shell: Shell = (script) => this.sandbox.ask(["/bin/sh", "-c", script]);
  #processes = 0;
  #trust: string[] = [];

  private constructor(readonly sandbox: Sandbox) {
    this.#input = sandbox.input.getWriter();
  }

  /** Its main process is a shell that reads from kibble, so it ends when kibble does, however that happens. */
  static async open(run: RunContext, request: Omit<StartRequest, "command">): Promise<Box> {
    const sandbox = await run.opened!.start({ ...request, command: ["/bin/sh"] }).catch((error) => {
      run.hooks.signal?.throwIfAborted();
      throw new Refusal("missing-tool", `kibble can only run an image that has /bin/sh: ${error.message}`);
    });
    const box = new Box(sandbox);
    if (run.options.caCertificates) await box.#trustCertificates(run.options.caCertificates);
    return box;
  }

  async #trustCertificates(contents: string): Promise<void> {
    const bundle = `${this.sandbox.folders.scratch}/ca.pem`;
    await this.sandbox.put(this.sandbox.folders.scratch, archiveFiles([{ path: "ca.pem", contents }]));
    this.#trust = CA_VARIABLES.map((name) => `export ${name}=${bundle}`);
    await this.#send(`cat /etc/ssl/certs/ca-certificates.crt >> ${bundle} 2>/dev/null`);
  }

  #send(script: string): Promise<void> {
    return this.#input.write(new TextEncoder().encode(`${script}\n`));
  }

  /** Starts a process. What it gives looks at the process, after waiting a moment for its end. */
  async start(
    { entrypoint = [], command = [], env = {}, folder, user }: Launch,
    stdin = "",
  ): Promise<() => Promise<Result>> {
    const file = `${this.sandbox.folders.scratch}/${++this.#processes}`;
    const place = quote(folder || "/");
    const settable = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
    const words = [...entrypoint, ...command].map(quote).join(" ");
    // Changing the user resets PATH.
    const script = [
      "PATH=$0",
      ...this.#trust,
      ...exports(Object.fromEntries(settable)),
      `cd ${place} && exec ${words}`,
    ];
    const asUser = user && !/^(?:root|0)(?::|$)/.test(user) ? becoming(user) : "";
    await this.#send(
      `mkdir -p ${place} 2>/dev/null; ( printf %s ${quote(stdin)} | ${asUser} /bin/sh -c ${
        quote(script.join("\n"))
      } "$PATH"
      echo $? > ${file}.code ) > ${file}.out 2> ${file}.err &`,
    );
    return async () => {
      const said = await this.shell(
        `for _ in 1 2 3 4 5; do [ -s ${file}.code ] || sleep 0.1; done; cat ${file}.code
        for part in out err; do printf '\\0'; tail -c ${OUTPUT_BYTES} ${file}.$part | tr -d '\\0'; done`,
      );
      const [code, stdout = "", stderr = ""] = said.split("\0");
      return { code: code.trim() ? Number(code) : undefined, stdout, stderr };
    };
  }

  /** `signal` ends the wait, not the process. */
  async execute(launch: Launch, signal: AbortSignal, stdin?: string): Promise<Result> {
    const look = await this.start(launch, stdin);
    while (true) {
      const result = await look();
      if (result.code !== undefined) return result;
      signal.throwIfAborted();
    }
  }

  /** Unpacks into a folder what `tar -c` makes of these words on the other side. */
  async receive(from: Shell, words: string, folder: string): Promise<void> {
    const file = (await from(`file=$(mktemp); tar -cf "$file" ${words} 2>/dev/null; echo "$file"`)).trim();
    async function* chunks() {
      for (let index = 0;; index++) {
        const text = await from(`dd if=${quote(file)} bs=${CHUNK_BYTES} skip=${index} count=1 2>/dev/null | base64`);
        const bytes = Buffer.from(text, "base64");
        yield bytes;
        if (bytes.length < CHUNK_BYTES) return;
      }
    }
    await this.sandbox.put(folder, ReadableStream.from(chunks()));
    await from(`rm -f ${quote(file)}`);
  }
}

/** BusyBox has no `setpriv` that can do this, and its `su` takes only names. */
function becoming(user: string): string {
  const [name, group] = user.split(":").map(quote);
  const script = `export HOME="$(getent passwd ${name} | cut -d: -f6)"
    [ "$(id -u)" = 0 ] || exec "$@"
    setpriv --version > /dev/null 2>&1 || exec su -s "$1" ${name} -c "$3" "$4"
    exec setpriv --reuid ${name} --regid ${group ?? `"$(id -g ${name} 2>/dev/null || echo 0)"`} --clear-groups "$@"`;
  return `/bin/sh -c ${quote(script)} kibble`;
}
