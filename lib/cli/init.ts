import { createTwoFilesPatch } from "diff";
import { dirname, join } from "node:path";
import { compareWithBaseline, recordBaseline } from "../baseline/baseline.ts";
import { distinctLines, exitCode } from "../judge/outcome.ts";
import type { Report } from "../judge/result.ts";
import { entryAt } from "../repo/disk.ts";
import { openTargets } from "../repo/open.ts";
import { overruleFor } from "../report/overrule.ts";
import { terminalReport } from "../report/terminal.ts";
import { count, jsonText, oneLine } from "../report/text.ts";
import { meaningOf } from "../report/wording.ts";
import { checkWithProgress } from "./check.ts";
import { pathsOf } from "./command.ts";
import { refuseLinks } from "./files.ts";
import { checkOptions } from "./flags/check.ts";
import { type Arguments, UsageError } from "./flags/flag.ts";
import { DEFAULT_BASELINE } from "./flags/report.ts";
import { configText, workflowFor } from "./init_files.ts";
import { print, screenOf } from "./output.ts";
import { interruptibly } from "./signals.ts";

/** Exits 0 if the workflow would pass today, and otherwise as that workflow would. */
export async function initialise(typed: Arguments, previews: boolean): Promise<number> {
  const [target] = await openTargets(pathsOf(typed));
  if ("problem" in target) throw new UsageError(target.problem.message);
  const { repository } = target;
  const args = typed.withDefaults({ source: "checkout" });
  const options = checkOptions(args);
  return await interruptibly(async (signal) => {
    const checked = await checkWithProgress([repository.root], options, args, signal);
    const baseline = recordBaseline(checked, undefined, "repositories");
    const report = compareWithBaseline(checked, baseline, "repositories");
    const code = exitCode(report, { strict: false });
    const screen = previews ? Deno.stderr : Deno.stdout;
    await print(screen, terminalReport(checked, { ...screenOf(screen), verbose: false, strict: false }));
    if (signal.aborted || code === 1) {
      await print(screen, "\nNothing was written, because the check did not finish.\n");
      return 1;
    }
    const holdsFailures = baseline.findings.some(({ status }) => status === "FAIL");
    const workflow = workflowFor(repository, options.network);
    const files = [
      { path: ".kibble.yml", text: configText(options.source, holdsFailures) },
      ...holdsFailures ? [{ path: DEFAULT_BASELINE, text: jsonText(baseline) }] : [],
      workflow,
    ];
    const notes = [];
    for (const { path, text } of files) {
      const file = join(repository.root, path);
      refuseLinks("init", file, [repository.root]);
      const isTaken = entryAt(file) || path === ".kibble.yml" && repository.files.has(".kibble.yaml");
      if (isTaken) notes.push(`kept     ${path}, which was there already`);
      else if (previews) await print(Deno.stdout, createTwoFilesPatch("/dev/null", `b/${path}`, "", text));
      else {
        await Deno.mkdir(dirname(file), { recursive: true });
        await Deno.writeTextFile(file, text, { createNew: true });
        notes.push(`created  ${path}`);
      }
    }
    const todo = [workflow.todo, code === 3 && "The workflow will exit 3 until a line that uses the project can run."];
    const parts = [notes, todo.filter(Boolean), largestSkips(checked)].filter((lines) => lines.length > 0);
    await print(screen, parts.map((lines) => `\n${lines.join("\n")}\n`).join(""));
    return code;
  });
}

function largestSkips(report: Report): string[] {
  // These are right as they are, or follow from another skip.
  const settled = /^(?:other-platform|synopsis|alternative|directive|destructive|fragment|depends-on)/;
  const skips = distinctLines(report).filter(({ result }) =>
    result.status === "SKIP" && !settled.test(result.reason ?? "")
  );
  const largest = [...Map.groupBy(skips, ({ result }) => result.reason ?? "unverified")]
    .sort(([, one], [, other]) => other.length - one.length).slice(0, 3);
  return largest.length === 0 ? [] : [
    "To verify more lines:",
    ...largest.map(([reason, lines]) =>
      `  ${count(lines.length, "line")}, first ${oneLine(lines[0].doc)}:${lines[0].result.line}: ${
        meaningOf(reason)
      }\n    ${overruleFor(reason)}`
    ),
  ];
}
