import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { Decoder, toBytes, word } from "./wire.ts";

const SEEDED = { seed: 20260101, numRuns: 300 };
const byte = fc.oneof(fc.constantFrom(0, 10, 32, 48, 92, 110), fc.nat(255)).map((code) => String.fromCharCode(code));
const bytes = fc.string({ unit: byte });
const frame = fc.record({ kind: fc.constantFrom("out", "err64", "done"), id: fc.nat(), payload: bytes });
const cuts = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

function encode(item: string | { kind: string; id: number; payload: string }) {
  if (typeof item === "string") return item;
  const payload = item.payload.replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\0", "\\0");
  return `\0${item.kind} ${item.id} ${payload}\n`;
}

function decode(stream: string, sizes: number[]) {
  const decoder = new Decoder();
  const items = [];
  for (let at = 0, turn = 0; at < stream.length; turn++) {
    items.push(...decoder.decode(Buffer.from(stream.slice(at, at += sizes[turn % sizes.length]), "latin1")));
  }
  return items;
}

Deno.test("frames and loose bytes come out as they went in, wherever the stream is cut", async () => {
  const loose = bytes.map((text) => text.replaceAll("\0", ""));
  await fc.assert(
    fc.property(fc.array(fc.oneof(frame, loose)), cuts, (items, sizes) => {
      const stream = items.map(encode).join("");
      const decoded = decode(stream, sizes);
      assert.equal(decoded.map(encode).join(""), stream);
      const frames = (list: unknown[]) => JSON.stringify(list.filter((item) => typeof item !== "string"));
      assert.equal(frames(decoded), frames(items));
    }),
    SEEDED,
  );
});

Deno.test("no garbage swallows the frame that follows it", async () => {
  await fc.assert(
    fc.property(bytes, frame, cuts, (garbage, next, sizes) => {
      assert.deepEqual(decode(garbage + encode(next), sizes).at(-1), { ...next });
    }),
    SEEDED,
  );
});

Deno.test("bash reads a word back as the text that it was made from", async () => {
  const texts = await fc.sample(fc.string({ unit: fc.oneof(byte, fc.constantFrom("'", "☃", "7")) }), SEEDED);
  const script = `printf '%s\\0' ${texts.map(word).join(" ")}`;
  const { stdout } = await new Deno.Command("bash", { args: ["-c", script] }).output();
  const expected = texts.map((text) => `${toBytes(text.replaceAll("\0", ""))}\0`).join("");
  assert.equal(Buffer.from(stdout).toString("latin1"), expected);
});
