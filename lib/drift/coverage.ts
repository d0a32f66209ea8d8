import type { Document } from "../docs/document.ts";
import type { RepositoryPlan } from "../plan/plan.ts";
import { count } from "../repo/count.ts";
import { isAboutAnotherTime } from "./context.ts";
import { type DriftFinding, type Outcome, outcome, skipped } from "./drift_finding.ts";
import { findSubcommand } from "./help/screen.ts";
import { describeProject, once, readFiles } from "./project.ts";
import { type CommandNode, flatten, isBuiltIn, nameOf } from "./tool.ts";

/** Documentation that kibble does not follow, such as manual pages and web sites. */
const OTHER_DOCUMENT = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|org|html?|[1-8]|ronn|scd|pod|texi)$|^docs?\/.*\.txt$/i;

/** Finds the commands that help advertises and no document mentions. The plan's first document is the README. */
export function checkCoverage(plan: RepositoryPlan, tools: readonly CommandNode[]): Outcome {
  const [readme, ...others] = plan.documents.map(({ document }) => document);
  const nodes = tools.flatMap(flatten);
  const known = {
    programs: new Set(tools.map(nameOf)),
    commands: new Set(nodes.map(({ words }) => words.at(-1) ?? "")),
  };
  const inReadme = mentionsIn(readme, known);
  const inOthers = once(() => new Set(others.flatMap((document) => [...mentionsIn(document, known)])));
  const inUnread = once(() => mentionsInUnread(plan, known));

  // A command that the code lacks, when it has most of the others, came with a later release or a plugin.
  const { inSource } = describeProject(plan, tools);
  const isOurs = (name: string) =>
    inSource(name) || [...known.commands].filter(inSource).length <= known.commands.size * 2 / 3;

  const findings: DriftFinding[] = [];
  let documented = 0, outsideReadme = 0;
  const visit = (parent: CommandNode): void => {
    for (const node of parent.children) {
      const name = node.words[node.words.length - 1];
      const entry = parent.screen && findSubcommand(parent.screen, name);
      if (isBuiltIn(name) || name === "version" || /\b(?:deprecated|internal|hidden)\b/i.test(entry?.text ?? "")) {
        continue;
      }
      const names = [name, ...entry?.aliases ?? []];
      const isIn = (mentions: ReadonlySet<string>) => names.some((name) => mentions.has(name));
      if (isIn(inReadme) || isIn(inOthers()) || isIn(inUnread())) {
        documented++;
        if (!isIn(inReadme)) outsideReadme++;
        visit(node);
      } else if (isOurs(name) && (entry?.text || parent.words.length === 1)) {
        const subject = { command: nameOf(parent), name };
        findings.push({ ...undocumented([nameOf(node)]), doc: readme.path, line: fittingLine(readme), subject });
      }
    }
  };
  tools.forEach(visit);

  if (documented + findings.length === 0) return skipped("help lists no commands");
  const tally = `${count(documented, "command")} documented`;
  return outcome(outsideReadme > 0 ? `${tally}, ${outsideReadme} of them not in the README` : tally, findings);
}

export function undocumented(commands: readonly string[]): DriftFinding {
  const cmd = commands.join(", ");
  return {
    status: "GAP",
    reason: "undocumented-command",
    detail: `help lists ${cmd}, which no document mentions`,
    cmd,
  };
}

interface Known {
  readonly programs: ReadonlySet<string>;
  readonly commands: ReadonlySet<string>;
}

/** Many commands are everyday words, so in plain prose one counts only where it is used as a name. */
function mentionsIn({ blocks, passages }: Document, known: Known): Set<string> {
  const inBlocks = blocks.flatMap(({ lines }) => lines.join("\n").replaceAll("\\\n", " ").split("\n")).flatMap(
    (line) => {
      const words = wordsOf(line);
      return [...words.slice(0, 1), ...afterProgram(words, known), ...enumerated(words, known)];
    },
  );
  const inProse = passages.flatMap(({ text, kind, spans }) => {
    const words = wordsOf(text);
    if (kind === "heading") return wordsOf(text.toLowerCase());
    return [
      ...spans.flatMap((span) => wordsOf(span.text)),
      ...kind === "paragraph" ? [] : wordsOf(text.toLowerCase()).slice(0, 1),
      ...enumerated(words, known),
      ...words.filter((word, at) =>
        /[-_:]/.test(word) || known.programs.has(words[at - 1]) ||
        [words[at - 1], words[at + 1]].some((beside) => /^(?:sub-?)?commands?$/.test(beside ?? ""))
      ),
    ];
  });
  return new Set([...inBlocks, ...inProse]);
}

function mentionsInUnread(plan: RepositoryPlan, known: Known): Set<string> {
  const read = new Set(plan.documents.map(({ document }) => document.path));
  const wanted = (path: string) => OTHER_DOCUMENT.test(path) && !read.has(path) && !isAboutAnotherTime(path, []);
  const found = new Set<string>();
  for (const text of readFiles(plan.repository, wanted)) {
    for (const line of text.replace(/\\f[BIRP]|\\(?=-)/g, "").split("\n")) {
      const words = wordsOf(line);
      const marked = /^(?:#|=|\.(?:B|SS|IP)\b)|`/.test(line);
      for (const word of marked ? words : afterProgram(words, known)) if (known.commands.has(word)) found.add(word);
    }
  }
  return found;
}

function wordsOf(text: string): string[] {
  return text.match(/(?<![\w-])\w+(?:[-:]\w+)*/g) ?? [];
}

function afterProgram(words: readonly string[], { programs }: Known): readonly string[] {
  const at = words.findIndex((word) => programs.has(word));
  return at < 0 ? [] : words.slice(at + 1);
}

/** "push, pop and rotate". */
function enumerated(words: readonly string[], { commands, programs }: Known): string[] {
  const items = words.filter((word) => word !== "and" && word !== "or");
  const isCommand = (word: string) => commands.has(word) && !programs.has(word);
  return items.filter((word, at) => isCommand(word) && (isCommand(items[at - 1]) || isCommand(items[at + 1])));
}

/** The heading under which a missing command would go. */
function fittingLine({ passages }: Document): number {
  const headings = passages.filter(({ kind }) => kind === "heading");
  const under = (title: RegExp) => headings.find(({ text }) => title.test(text));
  return (under(/commands\b/i) ?? under(/\b(?:usage|use|using|examples|start(?:ed)?)\b/i) ?? headings[0])?.line ?? 1;
}
