import { posix } from "node:path";
import type { Command } from "../../shell/command.ts";
import { toolkitOf } from "../../ecosystems/toolkits.ts";
import type { Verdict } from "../../judge/case.ts";
import type { Fix } from "../../judge/result.ts";
import type { Outcome } from "../outcome.ts";
import type { Replay } from "../example/replay.ts";

/** What to say of a line that calls a program which the reader does not have on PATH. */
type OffPath = (command: Command) => { detail: string; fix?: Fix } | undefined;

/** kibble puts the project's programs on PATH, so that examples can be judged. If no step does, the first call is a GAP. */
export function blameOffPath(job: Replay, outcomes: Outcome[]): Outcome[] {
  const offPath = onlyBuilt(job) ?? onlyAdded(job);
  const at = outcomes.findIndex(({ verdict, line }) => verdict.status === "PASS" && offPath?.(line.command));
  if (at < 0) return outcomes;
  const verdict: Verdict = { status: "GAP", reason: "unknown-command", ...offPath!(outcomes[at].line.command)! };
  return outcomes.with(at, { ...outcomes[at], verdict });
}

/** The recipe only built the program, and nothing on the page installs it or tells where it is. */
function onlyBuilt({ plan, document, base }: Replay): OffPath | undefined {
  const built = new Map(base.programs.filter((path) => path.includes("/")).map((path) => [posix.basename(path), path]));
  if (built.size === 0 || !document.installs.some((install) => install === base.install)) return undefined;
  const lines = document.steps.flatMap((step) => step.lines);
  const hasOtherWay = plan.documents.flatMap(({ installs }) => installs).length > 1 ||
    lines.some(({ skip }) => skip?.reason === "other-platform" || skip?.reason === "alternative");
  const isExplained =
    document.document.passages.some(({ text }) => /\bPATH\b|\/bin\b|\bbinar(?:y|ies)\b|\bexecutable\b/.test(text)) ||
    lines.some(({ command }) =>
      command.calls.some(({ program }) => program.includes("/") && built.has(posix.basename(program)))
    );
  if (hasOtherWay || isExplained) return undefined;
  return ({ calls }) => {
    const name = calls.find((call) => built.has(call.program))?.program;
    if (!name) return undefined;
    const path = posix.relative(base.tree ?? "/", built.get(name)!);
    return { detail: `the recipe builds ${path}, but no step puts ${name} on PATH` };
  };
}

/** A package that was only added to the reader's project is within its launcher's reach, but not on their PATH. */
function onlyAdded({ plan, document, base }: Replay): OffPath | undefined {
  const launcher = base.install && toolkitOf(base.install.toolchain).launcher;
  const installs = plan.documents.flatMap(({ installs }) => installs);
  if (!launcher || installs.some(({ kind }) => kind !== "library-install")) return undefined;
  const { passages, blocks } = document.document;
  const texts = [...passages.map(({ text }) => text), ...blocks.flatMap(({ lines }) => lines)];
  if (texts.some((text) => text.includes(launcher) || /\bglobal|\bscripts?\b|\bPATH\b| -g\b/.test(text))) {
    return undefined;
  }
  const declared = plan.repository.manifests.flatMap(({ binaries }) => binaries);
  return ({ calls: [{ program = "" } = {}] }) =>
    declared.includes(program)
      ? {
        detail: `the install puts ${program} in the reader's project, and not on PATH`,
        fix: { find: program, replace: `${launcher} ${program}`, guess: true },
      }
      : undefined;
}
