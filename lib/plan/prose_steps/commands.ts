import type { Block, Passage } from "../../docs/document.ts";
import { likeness } from "../../shell/looks.ts";
import { parseCommand } from "../../shell/parse.ts";
import { isToolchainProgram, isWellKnown } from "../../shell/well_known.ts";
import { fetchOf } from "../installs/mod.ts";
import type { Project } from "../project.ts";
import { sameSection } from "../prose.ts";
import { blockOf } from "./block.ts";

const ABOUT_STARTING =
  /\b(?:set ?up|install\w*|getting started|quick ?start|run\w*|start\w*|build\w*|usage|tutorial)\b/i;

/** In a list about getting started, the items that each hold one command. It is numbered, or starts with a clone. */
export function listedSteps(passages: readonly Passage[], project: Project): Block[] {
  const items = passages.filter(({ kind, headings, spans }) =>
    kind === "item" && spans.length > 0 && headings.slice(-2).some((heading) => ABOUT_STARTING.test(heading))
  );
  const source = items.length > 1 ? project.repository.read(items[0].doc)?.split(/\r\n?|\n/) ?? [] : [];
  const isProgram = (name: string) => isWellKnown(name) || project.binaries.has(name);
  const clones = items.filter(({ text }) => /^`git clone [^`]+`$/.test(text));
  const isStep = (item: Passage) =>
    /^\s*\d+[.)] /.test(source[item.line - 1] ?? "") ||
    /^`[^`]+`$/.test(item.text) && clones.some((clone) => clone.line <= item.line && sameSection(clone, item));
  const steps = items.filter(isStep).flatMap((item) => {
    const [span, other] = item.spans.filter(({ text }) =>
      /^[^\s=]+ \S/.test(text) && likeness(text, isProgram) === "known"
    );
    if (!span || /\b(?:optional\w*|if you|do not|don't)\b/i.test(item.text.split("`")[0])) return [];
    const isAlternative = other && /\bor\b/.test(item.text);
    const spans = other && !isAlternative ? [span, other] : [span];
    // An install in the prose is found as one already.
    return spans.filter(({ text }) => !fetchOf(parseCommand(text, 1), project)?.own).map(({ text, line }) =>
      blockOf(item, line, text)
    );
  });
  return steps.filter((step) => steps.some((other) => other.line !== step.line && sameSection(other, step)));
}

/** A paragraph that is nothing but one command of a toolchain or of the project, in a section about getting started. */
export function loneCommands(passages: readonly Passage[], project: Project): Block[] {
  const isProgram = (name: string) => isToolchainProgram(name) || project.binaries.has(name);
  return passages.filter(({ kind, text, spans, headings }) =>
    kind === "paragraph" && spans.length === 1 && text === `\`${spans[0].text}\`` &&
    ABOUT_STARTING.test(headings.at(-1) ?? "")
  ).flatMap((passage) => {
    const [{ text, line }] = passage.spans;
    const isCommand = /^\S+ \w/.test(text) && isProgram(text.split(" ")[0]) && likeness(text, isProgram) === "known";
    return isCommand && !fetchOf(parseCommand(text, 1), project)?.own ? blockOf(passage, line, text) : [];
  });
}
