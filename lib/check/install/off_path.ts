import { posix } from "node:path";
import { toolkitOf } from "../../ecosystems/toolkits.ts";
import type { Verdict } from "../../judge/case.ts";
import type { Outcome } from "../outcome.ts";
import type { Replay } from "../example/replay.ts";

/**
 * A program that the recipe only built is put on PATH, so that its examples can be judged. If the document calls it
 * by name, and nothing in it installs the program or tells where it is, the first such line is a GAP.
 */
export function blameMissingInstall({ plan, document, base }: Replay, outcomes: Outcome[]): Outcome[] {
  const built = new Map(base.programs.filter((path) => path.includes("/")).map((path) => [posix.basename(path), path]));
  if (built.size === 0 || !document.installs.some((install) => install === base.install)) return outcomes;
  const lines = document.steps.flatMap((step) => step.lines);
  const hasOtherWay = plan.documents.flatMap(({ installs }) => installs).length > 1 ||
    lines.some(({ skip }) => skip?.reason === "other-platform" || skip?.reason === "alternative");
  const isExplained =
    document.document.passages.some(({ text }) => /\bPATH\b|\/bin\b|\bbinar(?:y|ies)\b|\bexecutable\b/.test(text)) ||
    lines.some(({ command }) =>
      command.calls.some(({ program }) => program.includes("/") && built.has(posix.basename(program)))
    );
  const calledByName = ({ line }: Outcome) => line.command.calls.find((call) => built.has(call.program))?.program;
  const first = outcomes.find((outcome) => outcome.verdict.status === "PASS" && calledByName(outcome));
  if (hasOtherWay || isExplained || !first) return outcomes;
  const name = calledByName(first)!;
  const detail = `the recipe builds ${
    posix.relative(base.tree ?? "/", built.get(name)!)
  }, but no step puts ${name} on PATH`;
  return outcomes.map((outcome) =>
    outcome === first ? { ...outcome, verdict: { status: "GAP", reason: "unknown-command", detail } } : outcome
  );
}

/** A package that was only added to the reader's project is within its launcher's reach, but not on their PATH. */
export function blameMissingLauncher({ plan, document, base }: Replay, outcomes: Outcome[]): Outcome[] {
  const launcher = base.install && toolkitOf(base.install.toolchain).launcher;
  const installs = plan.documents.flatMap(({ installs }) => installs);
  if (!launcher || installs.some(({ kind }) => kind !== "library-install")) return outcomes;
  const { passages, blocks } = document.document;
  const texts = [...passages.map(({ text }) => text), ...blocks.flatMap(({ lines }) => lines)];
  if (texts.some((text) => text.includes(launcher) || /\bglobal|\bscripts?\b|\bPATH\b| -g\b/.test(text))) {
    return outcomes;
  }
  const declared = plan.repository.manifests.flatMap(({ binaries }) => binaries);
  const first = outcomes.find(({ verdict, line }) =>
    verdict.status === "PASS" && declared.includes(line.command.calls[0]?.program)
  );
  if (!first) return outcomes;
  const { program } = first.line.command.calls[0];
  const verdict: Verdict = {
    status: "GAP",
    reason: "unknown-command",
    detail: `the install puts ${program} in the reader's project, and not on PATH`,
    fix: { find: program, replace: `${launcher} ${program}`, guess: true },
  };
  return outcomes.map((outcome) => outcome === first ? { ...outcome, verdict } : outcome);
}
