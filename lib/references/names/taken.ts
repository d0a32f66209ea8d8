import { codeWordsOf } from "../../docs/code_words.ts";
import type { Finding } from "../../judge/result.ts";
import { languageNamed, ownModules } from "../../plan/languages/mod.ts";
import { isMadeUp } from "../../plan/placeholders.ts";
import { nearest } from "../../repo/nearest.ts";
import { isCurrent, type ReferenceCheck, unknownIn } from "../reference.ts";

/** Code that never ran, or never reached some line, cannot have a name from the project that the project never spells. */
export const takenReferences: ReferenceCheck = ({ steps }, { repository }) => {
  const findings: Finding[] = [];
  for (const { block, lines: [line] } of steps) {
    const language = languageNamed(line?.language);
    if (!language || line.skip && line.skip.reason !== "fragment" || !isCurrent(block)) continue;
    const code = line.run.replace(/(?:^|\s)(?:\/\/|# ).*/g, "");
    const taken = language.namesTaken?.(code, ownModules(language, repository)).filter((name) =>
      name.length > 2 && !isMadeUp(name)
    ) ?? [];
    const source = taken.length > 0 ? codeWordsOf(repository) : undefined;
    const name = source && taken.find((name) =>
      !source.words.has(name)
    );
    if (
      !name || source.texts.entries().some(([path, text]) =>
        language.extension.test(path) && language.offersUnspelt?.test(text)
      )
    ) continue;
    findings.push(unknownIn(block, name, `the project's code has no ${name}`, nearest(name, [...source.words])));
  }
  return findings;
};
