import type { Document } from "../docs/document.ts";
import { captures, withoutText } from "../ecosystems/language.ts";
import { isOutOfUse } from "../judge/snippets/intent.ts";
import type { Finding } from "../judge/result.ts";
import { importsProject, languageNamed, ownModules } from "../plan/languages/mod.ts";
import { isMadeUp } from "../plan/placeholders.ts";
import { edits, nearest } from "../repo/nearest.ts";
import type { Repository } from "../repo/repository.ts";
import { type ReferenceCheck, unknownIn } from "./reference.ts";
import { codeWordsOf } from "../docs/code_words.ts";

/** Code that never ran, or never reached some line, cannot have a name from the project that the project never spells. */
export const codeReferences: ReferenceCheck = async ({ steps, document }, { repository }) => {
  const findings: Finding[] = [];
  for (const { block, lines: [line] } of steps) {
    const language = languageNamed(line?.language);
    if (!language || line.skip && line.skip.reason !== "fragment" || isOutOfUse(block)) continue;
    const code = line.run.replace(/(?:^|\s)(?:\/\/|# ).*/g, "");
    const slip = importsProject(code, language, repository) && await language.findSlip?.(line.run);
    if (slip) {
      findings.push({
        ...unknownIn(block, slip.name, `nothing defines ${slip.name}`, slip.meant),
        reason: "unbound-name",
      });
    }
    const member = misspeltMember(code, document, repository);
    if (member) findings.push(unknownIn(block, member.name, `the project's code has no ${member.name}`, member.meant));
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

/** A member of any object, which the page has once and the project never, and which is one slip from one that both have. */
function misspeltMember(
  code: string,
  { blocks }: Document,
  repository: Repository,
): { name: string; meant: string } | undefined {
  const members = captures(withoutText(code), /[\w)]\.([a-z]+(?:_[a-z]+|[A-Z][a-z]+)+)\b/g).filter((name) =>
    name.length > 5
  );
  const timesOnPage = (name: string) =>
    blocks.flatMap(({ lines }) => lines).join("\n").split(/\W+/).filter((word) => word === name).length;
  for (const name of members) {
    const meant = members.find((other) =>
      // A changed letter often gives a real sibling, as in `set_xlim` and `set_ylim`.
      edits(name, other) === 1 &&
      (name.length !== other.length || [...name].sort().join() === [...other].sort().join()) &&
      other.replace(/s$/, "") !== name.replace(/s$/, "") && other[0] === name[0]
    );
    const words = meant && timesOnPage(name) === 1 &&
      codeWordsOf(repository)?.words;
    if (words && words.has(meant) && !words.has(name)) return { name, meant };
  }
}
