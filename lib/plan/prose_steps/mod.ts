/** Steps that a page gives in its prose. Each becomes a block of one line, and is then planned like any other. */
import type { Block, Document } from "../../docs/document.ts";
import type { Project } from "../project.ts";
import { isOutputOf } from "../shown_output.ts";
import { listedSteps, loneCommands } from "./commands.ts";
import { copies } from "./copies.ts";
import { changesOfFolder, entriesToClone } from "./folders.ts";
import { visitOf, visits } from "./visits.ts";

export function withStepsInProse(document: Document, project: Project): Document {
  const own = document.passages.filter(({ doc }) => doc === document.path);
  const steps = [
    ...copies(own, document, project),
    ...listedSteps(own, project),
    ...loneCommands(own, project),
    ...entriesToClone(own, document),
    ...changesOfFolder(own, document, project),
    ...visits(own, document),
  ]
    .sort((one, other) => one.line - other.line);
  if (steps.length === 0) return document;
  const blocks = document.blocks.flatMap((block, index) => {
    // Nothing may come between a block and its output.
    const isOutput = index > 0 && isOutputOf(block, document.blocks[index - 1]);
    const isAhead = (step: Block) => step.line < block.line && !(isOutput && visitOf(step) === "mentioned");
    const ahead = block.doc === document.path ? steps.findLastIndex(isAhead) : -1;
    return [...steps.splice(0, ahead + 1), block];
  });
  return { ...document, blocks: [...blocks, ...steps] };
}
