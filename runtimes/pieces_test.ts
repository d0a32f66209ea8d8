import { ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inPieces, READ_PIECES } from "./pieces.ts";

Deno.test("pieces arrive whole, and end though their pipe stays open", async () => {
  const chunks = [700_000, 0, 512, 900_000, 3].map((size, at) => Buffer.alloc(size, `0\n${at}`));
  const child = new Deno.Command("/bin/sh", { args: ["-c", READ_PIECES], stdin: "piped", stdout: "piped" }).spawn();
  const [{ stdout }] = await Promise.all([
    child.output(),
    ReadableStream.from(chunks).pipeThrough(inPieces()).pipeTo(child.stdin, { preventClose: true }),
  ]);
  await child.stdin.close();
  ok(Buffer.concat(chunks).equals(stdout));
});
