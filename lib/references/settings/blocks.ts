/** Which blocks are settings, and whose. */
import type { Block, Document } from "../../docs/document.ts";
import { ELIDED } from "../../plan/merge_file.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { currentBlocks } from "../reference.ts";

export function ownSettings(document: Document, plan: RepositoryPlan): Block[] {
  return settingsIn(document).filter((block) => isProjects(block, plan));
}

export function settingsIn(document: Document): Block[] {
  return currentBlocks(document).filter(({ language }) => /^(?:json[c5]?|toml|ya?ml|ini|cfg)$/.test(language));
}

export function filesNamedFor({ title, before }: Block): string[] {
  return `${before.slice(-400)} ${title}`.match(/[\w.-]+\.(?:json|toml|ya?ml|ini|cfg|conf)\b|\.[\w-]+rc\b/g) ?? [];
}

/** A listing of alternatives gives one key several times, and a template is not yet a file. */
export function isSketch({ lines }: Block): boolean {
  return lines.some((line) => ELIDED.test(line)) ||
    /\.\.\.|<\w|\{[{%]|\$\{|\w \| \w|" \| "|^[-+$] ?\[|[=:] (?:[A-Z_]{3,}$|\$\w|([@%])\w+\1)/m.test(lines.join("\n"));
}

/** A table, or the file that the text names, is called after the project. */
export function isProjects(block: Block, { repository, binaries }: RepositoryPlan): boolean {
  const labels = [...filesNamedFor(block), ...block.lines.filter((text) => /^\[[\w.:-]+\]/.test(text))].join(" ")
    .toLowerCase();
  return [repository.name, ...binaries].some((name) => name.length > 2 && labels.includes(name.toLowerCase()));
}
