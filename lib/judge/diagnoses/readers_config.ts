import { callsProject } from "../../plan/project.ts";
import { leadIn, sameSection } from "../../plan/prose.ts";
import { type Diagnosis, skipped } from "../case.ts";

const ASKS_FOR_CONFIG = /\b(?:in|to|into) your (?:\w+ )?(?:config(?:uration)?|settings)\b/i;

/** Its section has the reader put something in a configuration file that it never names, so kibble could not. */
export const readersConfig: Diagnosis = ({ line, block, setting: { document, binaries } }) => {
  if (!block || !line.command.calls.some((call) => callsProject(call, binaries))) return undefined;
  const written = new Set(document.steps.filter((step) => step.files.length > 0).map((step) => step.block));
  const asking = document.document.blocks.find((other) =>
    other.line <= block.line && sameSection(other, block) && !written.has(other) && ASKS_FOR_CONFIG.test(leadIn(other))
  );
  return asking &&
    skipped("reader-input", `it needs the reader's own configuration, as described above line ${asking.line}`);
};
