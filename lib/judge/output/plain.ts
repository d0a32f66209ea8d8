import { stripVTControlCharacters } from "node:util";

/** Output as it ends up on a screen: no colour, and a line that was redrawn in its last state. */
export function plain(output: string): string {
  return stripVTControlCharacters(output).replace(/\r+/g, "\r").split("\n").map((line) => {
    const drawn = line.replace(/\r$/, "");
    return drawn.slice(drawn.lastIndexOf("\r") + 1);
  }).join("\n");
}
