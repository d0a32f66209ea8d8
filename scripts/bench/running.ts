import { appendFileSync, truncateSync } from "node:fs";
import { dropAnswers } from "../../lib/machine/cache/answers.ts";
import { openRuntime } from "../../runtimes/mod.ts";
import { check, type Figure, floor, median, repeat, writeRepository, writeTree } from "./measure.ts";
import { exampleLines, project } from "./tally.ts";

export type Engine = "docker" | "podman";

const KINDS = ["go-install", "example", "flag-check", "doc-coverage"];
const LINES = 20;
const DOCUMENTS = 20;
const GIBIBYTE = 1024 ** 3;

export async function* timeFigures(engine: Engine, scratch: string): AsyncGenerator<Figure> {
  const image = Deno.env.get("KIBBLE_IMAGE_GO")!;
  const one = writeRepository(`${scratch}/${engine}-one/tally`, project(1, LINES));
  const many = writeRepository(`${scratch}/${engine}-many/tally`, project(DOCUMENTS, LINES));
  const run = (folder: string, ...flags: string[]) =>
    check(KINDS, "--runtime", engine, "--source", "checkout", ...flags, folder);
  const installSeconds = ({ report }: ReturnType<typeof run>) => report.checks[0].steps![0].lines[0].seconds!;

  // Taking turns lets a change in the machine's speed fall on both alike.
  const pairs = repeat(
    2,
    () => ({ floor: floor(engine, image, one, ["go install .", ...exampleLines(LINES)]), run: run(one) }),
  );
  const least = median(pairs.map((pair) => pair.floor));
  const value = median(pairs.map((pair) => pair.run.seconds));
  yield { work: "A Go install and 20 lines", value, target: 1.15 * least + 1, floor: least, unit: "s" };

  // The install line's own time varies by more than all the documents take, so it is taken out of both runs.
  const overhead = (measured: ReturnType<typeof run>) => measured.seconds - installSeconds(measured);
  const overheadOfOne = median(pairs.map((pair) => overhead(pair.run)));
  const eachIn = (folder: string) => (median(repeat(3, () => overhead(run(folder)))) - overheadOfOne) / (DOCUMENTS - 1);
  const emptyRun = median(repeat(3, () => floor(engine, image, one, [])));
  const each = { floor: emptyRun, unit: "s" } as const;
  yield { work: "Each further document, of 20", value: eachIn(many), target: 0.25, ...each };
  const changing = writeRepository(`${scratch}/${engine}-changing/tally`, project(DOCUMENTS, LINES, "echo >> go.mod"));
  yield { work: "The same, if each changes a file", value: eachIn(changing), ...each };

  const runtime = await openRuntime({ choice: engine, allowFallback: false });
  const before = new Set((await runtime.keptSnapshots()).map(({ key }) => key));
  try {
    run(one, "--cache");
    const reruns = repeat(5, (round) => {
      appendFileSync(`${one}/README.md`, `\nThis is edit ${round}.\n`);
      const { seconds, report } = run(`${one}/README.md`, "--cache");
      if (!report.checks[0].cached) throw new Error("The rerun did not use the cache");
      return seconds;
    });
    yield {
      work: "Rerun of an edited document, --cache",
      value: median(reruns),
      target: 1.5,
      floor: emptyRun,
      unit: "s",
    };
  } finally {
    const added = (await runtime.keptSnapshots()).filter(({ key }) => !before.has(key));
    await Promise.allSettled(added.map((kept) => runtime.discard(kept)));
    await dropAnswers(added.map(({ key }) => key));
    await runtime.close();
  }
}

/** The floor is the same run with a small tree and a quiet line. */
export function* memoryFigures(engine: Engine, scratch: string): Generator<Figure> {
  const folder = (name: string, line: string) =>
    writeTree(`${scratch}/${engine}-${name}/heap`, {
      Makefile: "install:\n\ttrue\n",
      "README.md": `# Install\n\n\`\`\`sh\nmake install\n\`\`\`\n\n# Use\n\n\`\`\`sh\n${line}\n\`\`\`\n`,
      "data.bin": "",
    });
  const peak = (path: string, kind: string) => check([kind], "--runtime", engine, "--only", kind, path).megabytes;
  const bounds = { target: 250, floor: peak(folder("small", "echo woof"), "example"), unit: "MB" } as const;
  const large = folder("large", "echo woof");
  truncateSync(`${large}/data.bin`, GIBIBYTE);
  yield { work: "Sending a 1 GiB tree", value: peak(large, "checkout-build"), ...bounds };
  const loud = folder("loud", `seq 200000000 | head -c ${GIBIBYTE}`);
  yield { work: "A line that prints 1 GiB", value: peak(loud, "example"), ...bounds };
}
