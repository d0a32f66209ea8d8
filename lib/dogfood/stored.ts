import { dirname } from "node:path";
import { z } from "zod";
import { Problem } from "../problem.ts";
import { readingIfPresent } from "../repo/disk.ts";

/** Of every file that is stored. */
export const FORMAT = 1;

export const version = z.literal(FORMAT, `this kibble reads only version ${FORMAT}; upgrade kibble`);

/** Without a BOM, and with plain line ends. Undefined if there is no such file. */
export function readText(path: string): string | undefined {
  const bytes = readingIfPresent(path, () => Deno.readFileSync(path));
  return bytes && new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** The names in a folder, sorted; none if it is missing. */
export function namesIn(folder: string): string[] {
  return readingIfPresent(folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name).sort()) ?? [];
}

/** Undefined if there is no such file. A complaint never quotes the file, which may hold passwords. */
export function readStored<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  let value;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const place = (error as Error).message.match(/ \(line \d+ column \d+\)$/)?.[0] ?? "";
    throw new Problem("bad-config", `${path} is not JSON${place}; check its quotes and commas`);
  }
  return validated(value, schema, path);
}

export function validated<T>(value: unknown, schema: z.ZodType<T>, where: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new Problem("bad-config", [where, path.join("."), message].filter(Boolean).join(": "));
}

/** A reader sees the old file or the new one, never half. */
export function writeWhole(path: string, content: string | Uint8Array, mode?: number): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${crypto.randomUUID()}.tmp`;
  Deno.writeFileSync(temporary, typeof content === "string" ? new TextEncoder().encode(content) : content, { mode });
  Deno.renameSync(temporary, path);
}

export function storedText(value: object): string {
  return `${JSON.stringify({ version: FORMAT, ...value }, null, 2)}\n`;
}

export function writeStored(path: string, value: object): void {
  writeWhole(path, storedText(value));
}

/** Runs `work` under a lock that the system frees even if kibble is killed. */
export async function exclusively<T>(path: string, busy: string, work: () => Promise<T>): Promise<T> {
  Deno.mkdirSync(dirname(path), { recursive: true });
  using file = await Deno.open(path, { create: true, write: true });
  if (!await file.tryLock(true)) throw new Error(`${busy}; wait for it to end`);
  return await work();
}

/** Runs `work` with a folder that only its owner can read, and then removes it. */
export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "kibble-" });
  try {
    return await work(folder);
  } finally {
    // Windows keeps a file that a hook's server still writes to.
    await Deno.remove(folder, { recursive: true }).catch(() => {});
  }
}
