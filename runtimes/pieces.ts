/** Input that marks its own end. An engine's connection cannot always signal one: a Windows pipe does not half-close. */
import { Buffer } from "node:buffer";

/** Each piece costs a process to read. */
const PIECE_BYTES = 1 << 20;

/** For sh: prints what `inPieces` was given, and ends without waiting for the input to close. */
export const READ_PIECES = 'while read -r size && [ "$size" != 0 ]; do head -c "$size" || exit; done';

/** Each piece follows a line with its length, and an empty one comes last. */
export function inPieces(): TransformStream<Uint8Array, Uint8Array> {
  let held: Uint8Array[] = [];
  let size = 0;
  const send = (controller: TransformStreamDefaultController<Uint8Array>) => {
    controller.enqueue(Buffer.concat([Buffer.from(`${size}\n`), ...held]));
    [held, size] = [[], 0];
  };
  return new TransformStream({
    transform(chunk, controller) {
      held.push(chunk);
      size += chunk.length;
      if (size >= PIECE_BYTES) send(controller);
    },
    flush(controller) {
      if (size > 0) send(controller);
      send(controller);
    },
  });
}
