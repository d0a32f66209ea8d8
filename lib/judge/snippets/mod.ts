import type { Case, Verdict } from "../case.ts";
import { judgeLine } from "../line.ts";

export function judgeSnippet(found: Case): Verdict {
  return judgeLine(found);
}
