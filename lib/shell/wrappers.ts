import type { Word } from "./command.ts";

/** Programs that only run another, each with its options that take a value. */
const WRAPPERS = new Map<string, readonly string[]>([
  ["sudo", ["-u", "-g"]],
  ["doas", ["-u"]],
  ["env", ["-u", "-C"]],
  ["time", ["-f", "-o"]],
  ["nohup", []],
  ["nice", ["-n"]],
  ["timeout", ["-s", "-k"]],
  ["stdbuf", []],
]);

/** Drops leading wrappers, so that the first word left is the program that does the work. */
export function unwrap(words: readonly Word[]): readonly Word[] {
  let start = 0;
  for (let valued; (valued = WRAPPERS.get(words[start]?.value));) {
    let next = start + 1;
    while (next < words.length && /^(-|\w+=|\d+[smh]?$)/.test(words[next].value)) {
      next += valued.includes(words[next].value) ? 2 : 1;
    }
    if (next >= words.length) break;
    start = next;
  }
  return words.slice(start);
}
