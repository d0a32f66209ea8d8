/** `deno task bench [plan] [docker] [podman]` prints each figure beside its floor, and exits 1 if one misses its target. */
import type { Figure } from "./measure.ts";
import { planningFigures } from "./planning.ts";
import { type Engine, memoryFigures, timeFigures } from "./running.ts";
import { shapeFigures } from "./shapes.ts";

const PARTS = ["plan", "docker", "podman"];
const DIGITS = { s: 2, MB: 0, times: 1 };

async function* figuresOf(part: string, scratch: string): AsyncGenerator<Figure> {
  if (part === "plan") return yield* planningFigures(scratch);
  yield* timeFigures(part as Engine, scratch);
  yield* shapeFigures(part, scratch);
  yield* memoryFigures(part as Engine, scratch);
}

function row(work: string, ...cells: string[]): string {
  return work.padEnd(40) + cells.map((cell) => cell.padStart(12)).join("");
}

const parts = Deno.args.length > 0 ? Deno.args : PARTS;
if (parts.some((part) => !PARTS.includes(part))) {
  console.error(`usage: deno task bench ${PARTS.map((part) => `[${part}]`).join(" ")}`);
  Deno.exit(2);
}
const scratch = Deno.makeTempDirSync({ prefix: "kibble-bench-" });
try {
  for (const part of parts) {
    const heading = `${part} (${navigator.hardwareConcurrency} cores, load ${Deno.loadavg()[0].toFixed(1)})`;
    console.log(`\n${row(heading, "measured", "floor", "target")}`);
    for await (const { work, value, floor, target, unit } of figuresOf(part, scratch)) {
      const cells = [value, floor, target].map((number) => number ? `${number.toFixed(DIGITS[unit])} ${unit}` : "");
      const isMissed = value > (target ?? Infinity);
      console.log(row(work, ...cells, isMissed ? "MISSED" : target ? "holds" : ""));
      if (isMissed) Deno.exitCode = 1;
    }
  }
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
