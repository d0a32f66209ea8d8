import { typographicFlag } from "../shell/flag_words.ts";
import type { Cited, Listing, Mention } from "./citations/citation.ts";
import { judgeAnywhere, judgeOnCommand, lists } from "./judge_flag.ts";
import { childOf, judgeUnlisted } from "./judge_invocation.ts";
import { type CommandNode, flatten } from "./tool.ts";
import type { Project, Verdict } from "./verdict.ts";

/** A table, list or pasted screen is a program's own if the program has most of its entries. */
export async function judgeListing(listing: Listing, project: Project): Promise<Verdict[]> {
  if (listing.entries.length === 0) return [];
  const verdicts = listing.of === "flags" ? judgeFlags(listing, project) : judgeSubcommands(listing, project);
  return (await Promise.all(verdicts)).filter((verdict) => verdict !== undefined);
}

export function judgeMention(mention: Mention, project: Project): Promise<Verdict | undefined> {
  const cited = project.usedByOthers(mention.word) ? { ...mention, doubtful: true } : mention;
  return judgeAnywhere(cited, titledPath(mention.titles, project)?.at(-1) ?? project.tools[0], project);
}

function judgeFlags({ entries, titles }: Listing, project: Project): Promise<Verdict | undefined>[] {
  const has = (nodes: readonly CommandNode[], { word }: Cited) => nodes.some(({ screen }) => lists(screen, word));
  // Every program has these, so they say nothing about whose list this is.
  const telling = entries.filter(({ word }) => !/^--?(?:h|help|v|V|version)$/.test(word));
  const share = (nodes: readonly CommandNode[]) =>
    telling.filter((entry) => has(nodes, entry)).length / Math.max(1, telling.length);

  const path = titledPath(titles, project);
  const titled = path?.at(-1);
  const owner = titled ?? project.tools.toSorted((a, b) => share(flatten(b)) - share(flatten(a)))[0];
  const family = [...path ?? [], ...flatten(owner)];
  const ours = share(project.tools.flatMap(flatten)) >= 0.5 ||
    (telling.length <= 2 && titles.slice(0, 2).some((title) => /^(?:options|flags|usage\b.*)$/i.test(title.trim())));
  const ofSubcommand = path && titled && path.length > 1 && share([titled]) >= 0.5;

  return entries.map((entry) => {
    const misplaced = ofSubcommand && !has(family, entry);
    if (misplaced && !typographicFlag(entry.word)) {
      return judgeOnCommand(
        entry,
        entry.word,
        { node: titled, above: path.slice(0, -1), afterOperand: false },
        project,
      );
    }
    return judgeAnywhere(ours ? entry : { ...entry, doubtful: true }, owner, project);
  });
}

function judgeSubcommands({ entries }: Listing, project: Project): Promise<Verdict | undefined>[] {
  const nodes = project.tools.flatMap(flatten).filter(({ children }) => children.length > 0);
  const count = (node: CommandNode) => new Set(entries.flatMap(({ word }) => childOf(node, word) ?? [])).size;
  const owner = nodes.toSorted((a, b) => count(b) - count(a))[0];
  if (!owner || count(owner) < 2 || count(owner) < new Set(entries.map(({ word }) => word)).size * 2 / 3) return [];
  return entries.map(async (cited): Promise<Verdict | undefined> =>
    nodes.some((node) => childOf(node, cited.word))
      ? { of: "subcommand", cited, name: cited.word, state: "ok" }
      : (await judgeUnlisted(owner, cited, project)).verdict
  );
}

/** The command that the nearest title names, with its parents: "Usage: tally sum [flags]", "The `sum` command". */
function titledPath(titles: readonly string[], { tools }: Project): CommandNode[] | undefined {
  for (const title of titles) {
    const words = title.match(/[\w][\w:.-]*/g)?.filter((word) =>
      !/^(?:the|usage:?|(?:sub)?command|options|flags)$/i.test(word)
    ) ?? [];
    for (const tool of tools) {
      const start = words.indexOf(tool.words[0]);
      const path = [tool];
      for (const word of words.slice(start + 1)) {
        const child = childOf(path[path.length - 1], word);
        if (!child) break;
        path.push(child);
      }
      if (start >= 0 || (path.length > 1 && path.length === words.length + 1)) return path;
    }
  }
  return undefined;
}
