import { codeWordsOf } from "../../docs/code_words.ts";
import type { Block } from "../../docs/document.ts";
import type { Finding } from "../../judge/result.ts";
import type { RepositoryPlan } from "../../plan/plan.ts";
import { edits } from "../../repo/nearest.ts";
import { type ReferenceCheck, unknownIn } from "../reference.ts";
import { isProjects, settingsIn } from "./blocks.ts";
import { againstSchema } from "./schema.ts";
import { syntaxFault } from "./syntax.ts";

/** Settings must parse. The project's own must fit its schema too, and have no key one slip from one that the code reads. */
export const settingsReferences: ReferenceCheck = async ({ document }, plan) => {
  const findings = await Promise.all(
    settingsIn(document).map(async (block) =>
      await syntaxFault(block, plan) ??
        (isProjects(block, plan) ? againstSchema(block, plan) ?? misspeltKey(block, plan) : undefined)
    ),
  );
  return findings.filter((finding) => finding !== undefined);
};

function misspeltKey(block: Block, { repository }: RepositoryPlan): Finding | undefined {
  // A key of one word is too often one slip from another English word.
  const keys = block.lines.flatMap((text) =>
    text.match(/^\s*"?([A-Za-z]+(?:[-_][A-Za-z]+|[A-Z][a-z]+)+)"?\s*[:=]/)?.[1] ?? []
  );
  const words = keys.length > 0 && codeWordsOf(repository)?.words;
  const unspelt = words ? keys.filter((key) => !words.has(key)) : [];
  if (!words || unspelt.length === 0) return undefined;
  const plain = (word: string) => word.toLowerCase().replace(/[-_]/g, "");
  const known = new Map([...words].map((word) => [plain(word), word]));
  for (const key of unspelt.filter((key) => key.length > 7 && !known.has(plain(key)))) {
    const meant = known.entries().find(([word]) =>
      Math.abs(word.length - plain(key).length) < 2 && edits(word, plain(key)) === 1
    )?.[1];
    if (meant) {
      return unknownIn(
        block,
        key,
        `the project's code never reads ${key}`,
        key.includes("-") ? meant.replace(/^-+/, "").replaceAll("_", "-") : meant,
      );
    }
  }
}
