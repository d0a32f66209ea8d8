import type { Box, SideOptions } from "./adapter.ts";
import { emptyFoldersTar } from "./empty_folders.ts";
import { failure, ignore, messageOf, SEE_DOCTOR } from "./failure.ts";
import { inTerminal, readGreeting, withPrologue } from "./handshake.ts";
import { inPieces, READ_PIECES } from "./pieces.ts";
import { RuntimeError, type Sandbox, type StartRequest } from "./runtime.ts";

// `cat` takes the padding that `tar` leaves unread, so that the sender never meets a closed pipe.
const UNPACK = 'mkdir -p -- "$1" && tar -xpf - --no-same-owner -C "$1" && cat >/dev/null';
const MAKE_FOLDERS = 'user=$1; shift; mkdir -p "$@" && chown "$user" "$@"';
const SNAPSHOT_KEY = /^[0-9a-f]{1,128}$/i;

/** Launches a box and dresses it as a Sandbox. `release` has it destroyed in the background. */
export async function startSandbox(box: Box, request: StartRequest, release: () => void): Promise<Sandbox> {
  const { work, scratch } = box.folders;
  const command = request.terminal ? inTerminal(request.terminal, request.command) : request.command;
  const channel = await box.launch(withPrologue(box.folders, command));
  const { foldersWritable, user, home } = await readGreeting(channel.output);
  if (!foldersWritable) await makeFolders(box, user);
  const writer = channel.input.getWriter();
  await writer.write(new TextEncoder().encode("\n"));

  let removed = false;
  const remove = () => {
    removed = true;
    release();
    return Promise.resolve();
  };
  const attempt = async <T>(action: string, work: () => Promise<T>): Promise<T> => {
    try {
      if (removed) throw new Error("the sandbox has been removed");
      return await work();
    } catch (error) {
      throw failure(action, error, SEE_DOCTOR);
    }
  };
  const unpack = async (folder: string, tar: ReadableStream<Uint8Array>) => {
    if (!box.upload) return await runScript(box, UNPACK, [folder], { stdin: tar });
    if (!user.startsWith("0:")) {
      return await runScript(box, `${READ_PIECES} | { ${UNPACK}; }`, [folder], { stdin: tar.pipeThrough(inPieces()) });
    }
    if (folder !== work && folder !== scratch) await runScript(box, 'mkdir -p -- "$1"', [folder]);
    await box.upload(folder, tar);
  };

  return {
    name: box.name,
    folders: { work, scratch, home },
    input: new WritableStream({
      write: (chunk) => attempt("write to the sandbox", () => writer.write(chunk)),
      close: () => writer.close().catch(ignore),
      abort: remove,
    }),
    output: endingQuietly(channel.output, () => removed),
    async put(folder, tar) {
      const source = watched(tar);
      try {
        await attempt(`copy files to ${folder}`, () => unpack(folder, source.stream));
      } finally {
        await source.finish();
      }
    },
    ask: (command) => attempt("reach the sandbox", async () => (await box.side(command)).stdout),
    snapshot: (keepAs) =>
      attempt("snapshot the sandbox", async () => {
        if (keepAs !== undefined && !SNAPSHOT_KEY.test(keepAs)) throw new Error("its key must be hex digits");
        return { id: await box.snapshot(keepAs), name: request.from.name };
      }),
    remove,
  };
}

function makeFolders(box: Box, user: string): Promise<void> {
  const paths = [box.folders.work, box.folders.scratch];
  if (box.upload) return box.upload("/", emptyFoldersTar(paths, user));
  return runScript(box, MAKE_FOLDERS, [user, ...paths], { asRoot: true });
}

async function runScript(box: Box, script: string, words: readonly string[], options?: SideOptions): Promise<void> {
  const { code, stderr } = await box.side(["/bin/sh", "-c", script, "kibble", ...words], options);
  if (code !== 0) throw new Error(stderr.trim().slice(0, 500) || `exit code ${code}`);
}

/** A sandbox that was removed just ends; one that was lost fails with a RuntimeError. */
function endingQuietly(output: ReadableStream<Uint8Array>, isRemoved: () => boolean): ReadableStream<Uint8Array> {
  const reader = output.getReader();
  return new ReadableStream({
    async pull(controller) {
      const chunk = await reader.read().then(({ value }) => value, (error) => {
        if (!isRemoved()) throw new RuntimeError(`The sandbox was lost: ${messageOf(error)}; ${SEE_DOCTOR}`);
      });
      if (chunk) controller.enqueue(chunk);
      else controller.close();
    },
    cancel: () => reader.cancel().catch(ignore),
  });
}

/** When the tar itself fails (a tree past its limit, say), `finish` throws that error and not its echo from inside. */
function watched(tar: ReadableStream<Uint8Array>): { stream: ReadableStream<Uint8Array>; finish(): Promise<void> } {
  const reader = tar.getReader();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { value } = await reader.read();
      if (value) controller.enqueue(value);
      else controller.close();
    },
  });
  return { stream, finish: () => reader.cancel() };
}
