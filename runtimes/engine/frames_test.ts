import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { decodeFrames } from "./frames.ts";

const decode = (chunks) => Array.fromAsync(decodeFrames(chunks));
const frame = ([type, bytes]) => Buffer.from([type, 0, 0, 0, 0, 0, bytes.length >> 8, bytes.length & 255, ...bytes]);

Deno.test("frames decode the same however they are cut into chunks", async () => {
  const frames = fc.array(fc.tuple(fc.integer({ min: 0, max: 3 }), fc.uint8Array({ maxLength: 300, size: "max" })));
  const property = fc.asyncProperty(frames, fc.array(fc.nat(2000)), async (frames, cuts) => {
    const whole = Buffer.concat(frames.map(frame));
    const edges = [0, ...cuts.sort((a, b) => a - b), Infinity];
    const pieces = await decode(edges.slice(1).map((end, index) => whole.subarray(edges[index], end)));
    const names = ["stdout", "stdout", "stderr", "engine"];
    assert.deepEqual(
      pieces.flatMap(({ stream, bytes }) => [...bytes].map((byte) => stream + byte)),
      frames.flatMap(([type, bytes]) => [...bytes].map((byte) => names[type] + byte)),
    );
  });
  await fc.assert(property, { seed: 7 });
});

Deno.test("any bytes decode, or fail with a sentence", async () => {
  const property = fc.asyncProperty(fc.array(fc.uint8Array({ max: 4 })), async (chunks) => {
    await decode(chunks).catch((error) => assert.match(error.message, /not framed|cut short/));
  });
  await fc.assert(property, { seed: 7 });
  await assert.rejects(decode([frame([1, [1, 2]]).subarray(0, 9)]), /cut short/);
});
