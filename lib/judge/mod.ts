import type { Case, Verdict } from "./case.ts";
import { diagnoseLine } from "./line.ts";
import { prove } from "./proofs.ts";
import { diagnoseSnippet } from "./snippets/mod.ts";
import { snippetCase } from "./snippets/snippet_case.ts";

/** Shell lines and snippets fail in different ways, and are then held to the same proofs. */
export function judge(found: Case): Verdict {
  if (!found.line.language) return prove(found, diagnoseLine(found));
  const known = snippetCase(found);
  const snippet = { ...found, ...known, blockOutput: known.evidence.output };
  return prove(snippet, diagnoseSnippet(snippet));
}
