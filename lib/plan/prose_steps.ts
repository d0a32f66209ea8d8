/** Steps that a page gives in its prose. Each becomes a block of one line, and is then planned like any other. */
import type { Block, Document, Passage } from "../docs/document.ts";
import { likeness } from "../shell/looks.ts";
import { parseCommand } from "../shell/parse.ts";
import { quote } from "../shell/quote.ts";
import { isWellKnown } from "../shell/well_known.ts";
import { fetchOf } from "./installs/mod.ts";
import type { ShellLine } from "./plan.ts";
import type { Project } from "./project.ts";
import { sameSection } from "./prose.ts";

const ABOUT_STARTING =
  /\b(?:set ?up|install\w*|getting started|quick ?start|run\w*|start\w*|build\w*|usage|tutorial)\b/i;
const VISIT =
  /\b(?:open|visit|browse|navigate|go to|head|point your)\b(?:[^.]|\.\S){0,60}?(https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0):\d+(?:\/[\w./?=&%-]*)?)/i;
const VISITS = "curl -sSL --max-redirs 5 --max-time 60 -o /dev/null ";

export function withStepsInProse(document: Document, project: Project): Document {
  const own = document.passages.filter(({ doc }) => doc === document.path);
  const steps = [...numberedSteps(own, project), ...visits(own, document)].sort((one, other) => one.line - other.line);
  if (steps.length === 0) return document;
  const blocks = document.blocks.flatMap((block) => {
    const ahead = block.doc === document.path ? steps.findLastIndex((step) => step.line < block.line) : -1;
    return [...steps.splice(0, ahead + 1), block];
  });
  return { ...document, blocks: [...blocks, ...steps] };
}

/** In a numbered list about getting started, the items that each hold one command. */
function numberedSteps(passages: readonly Passage[], project: Project): Block[] {
  const items = passages.filter(({ kind, headings, spans }) =>
    kind === "item" && spans.length > 0 && headings.slice(-2).some((heading) => ABOUT_STARTING.test(heading))
  );
  const source = items.length > 1 ? project.repository.read(items[0].doc)?.split(/\r\n?|\n/) ?? [] : [];
  const isProgram = (name: string) => isWellKnown(name) || project.binaries.has(name);
  const steps = items.filter(({ line }) => /^\s*\d+[.)] /.test(source[line - 1] ?? "")).flatMap((item) => {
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

/** An address on the reader's own machine that they are told to open, after something may have been started. */
function visits(passages: readonly Passage[], { blocks }: Document): Block[] {
  return passages.flatMap((passage) => {
    const match = passage.text.includes("://") && passage.kind !== "heading" && VISIT.exec(passage.text.slice(0, 2000));
    if (!match || !blocks.some((block) => block.line < passage.line) && passage.kind !== "item") return [];
    const line = passage.line + passage.text.slice(0, match.index + match[0].length).split("\n").length - 1;
    return blockOf(passage, line, VISITS + quote(match[1].replace(/\.$/, "")));
  });
}

function blockOf({ doc, headings, skipped }: Passage, line: number, text: string): Block {
  const directives = skipped ? { skip: "a marker" } : {};
  return {
    doc,
    line,
    endLine: line,
    lines: [text],
    language: "sh",
    form: "prose",
    headings,
    before: "",
    after: "",
    tabs: [],
    directives,
  };
}

/** A visit is reported as the address that the page gives, not as the curl line that stands in for a browser. */
export function visitIn(block: Block, line: ShellLine): ShellLine {
  if (block.form !== "prose" || !line.run.startsWith(VISITS)) return line;
  return { ...line, visits: true, command: { ...line.command, text: line.command.calls[0].args.at(-1)!.value } };
}
