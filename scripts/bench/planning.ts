import { join } from "node:path";
import { deno, type Figure, kibble, median, repeat, ROOT, timed, writeRepository } from "./measure.ts";
import { project } from "./tally.ts";

/** The floor is a Deno program that does nothing. For the two ratios it is linear growth. */
export function* planningFigures(scratch: string): Generator<Figure> {
  const medians = (runs: readonly { seconds: number; megabytes: number }[]) => ({
    seconds: median(runs.map((run) => run.seconds)),
    megabytes: median(runs.map((run) => run.megabytes)),
  });
  const plan = (documents: number, lines: number, times: number) => {
    const folder = writeRepository(`${scratch}/plan-${documents}-${lines}/tally`, project(documents, lines));
    return medians(repeat(times, () => kibble("--plan", folder)));
  };
  const floor = medians(repeat(5, () => deno("lib/version.ts")));
  yield { work: "--plan of one README", value: plan(1, 20, 21).seconds, target: 0.25, floor: floor.seconds, unit: "s" };
  timed([join(ROOT, "scripts/ship/bundle"), scratch]);
  const bundled = repeat(21, () => deno(`${scratch}/kibble.js`, "--plan", `${scratch}/plan-1-20/tally`));
  yield {
    work: "The same, from the bundle",
    value: medians(bundled).seconds,
    floor: floor.seconds,
    unit: "s",
  };
  const many = plan(500, 20, 5);
  yield { work: "--plan of 500 pages", value: many.seconds, target: 2, floor: floor.seconds, unit: "s" };
  yield { work: "--plan of 500 pages, memory", value: many.megabytes, target: 300, floor: floor.megabytes, unit: "MB" };
  const growth = { target: 12, floor: 10, unit: "times" } as const;
  yield {
    work: "Planning 2,000 pages against 200",
    value: plan(2000, 20, 1).seconds / plan(200, 20, 3).seconds,
    ...growth,
  };
  yield {
    work: "Planning 10,000 lines against 1,000",
    value: plan(1, 10_000, 3).seconds / plan(1, 1000, 3).seconds,
    ...growth,
  };
}
