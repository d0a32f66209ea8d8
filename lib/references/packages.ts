import { codeWordsOf } from "../docs/code_words.ts";
import { packageNames } from "../ecosystems/language.ts";
import { ECOSYSTEMS } from "../ecosystems/mod.ts";
import { withoutTag } from "../ecosystems/roles.ts";
import { fetchOf } from "../plan/installs/mod.ts";
import { languageOf, ownModules } from "../plan/languages/mod.ts";
import { describeProject } from "../plan/project.ts";
import { leadIn } from "../plan/prose.ts";
import { remembered } from "../remembered.ts";
import { edits } from "../repo/nearest.ts";
import { packageKey } from "../repo/package_key.ts";
import type { Repository } from "../repo/repository.ts";
import { wholeWord } from "../shell/flag_words.ts";
import { parseCommand } from "../shell/parse.ts";
import { currentBlocks, currentPassages, type ReferenceCheck, unknownIn } from "./reference.ts";

const projectOf = remembered((repository: Repository) => describeProject(repository, undefined));

/** An install that gets another package than the project's, or an old one, may well succeed. So its name is held against the manifest. */
export const packageReferences: ReferenceCheck = ({ document }, { repository }) => {
  const places = [
    ...currentBlocks(document).filter((block) => !/\bv(?:ersion )?\d/i.test(leadIn(block))).flatMap((
      { doc, line, lines },
    ) => lines.map((text, at) => ({ doc, line: line + at, text }))),
    ...currentPassages(document).flatMap(({ doc, spans }) => spans.map((span) => ({ doc, ...span }))),
  ];
  const asked = places.flatMap(({ doc, line, text }) => {
    const isInstall = /^(?:[$>] )?[\w. -]{2,20} (?:install|i|add|get) /.test(text);
    const fetch = isInstall
      ? fetchOf(parseCommand(text.replace(/^[$>] /, ""), line), projectOf(repository))
      : undefined;
    return fetch?.modules.map((module) => ({
      place: { doc, line, lines: [text] },
      module,
      toolchain: fetch.toolchain,
    })) ?? [];
  });
  return asked.flatMap(({ place, module, toolchain }) => {
    const own = packageNames(repository, toolchain);
    const meant = ECOSYSTEMS.find((one) => one.toolchain === toolchain)?.currentName?.(module, own) ??
      mistyped(module, own, repository);
    // A page that gives both is telling them apart.
    return meant && !asked.some(({ module }) => withoutTag(module) === withoutTag(meant))
      ? unknownIn(place, module, `the project's package is not ${module}`, meant)
      : [];
  });
};

/** A snippet that imports a misspelling of the project would only be skipped, for a package that nothing installs. */
export const importReferences: ReferenceCheck = ({ document }, { repository }) =>
  currentBlocks(document).flatMap((block) => {
    const language = languageOf(block);
    const modules = language?.imports(block.lines.join("\n")).map((path) => path.match(/^(?:@[^/]+\/)?[\w-]*/)![0]);
    return [...new Set(modules)].flatMap((module) => {
      const meant = mistyped(module, ownModules(language!, repository), repository);
      return meant ? unknownIn(block, module, `the project's package is not ${module}`, meant) : [];
    });
  });

function mistyped(module: string, own: readonly string[], repository: Repository): string | undefined {
  const key = packageKey(module);
  if (key.length < 6 || !/^[@a-z/_.-]+$/.test(key) || own.some((name) => packageKey(name) === key)) return undefined;
  const meant = own.find((name) =>
    name[0] === module[0] && edits(packageKey(name), key) === 1 && !key.startsWith(packageKey(name)) &&
    (key.length > 10 || !packageKey(name).startsWith(key))
  );
  // Packages of one family differ in a letter of a short last word, as `-js` and `-ts` do.
  if (!meant || /-\w{1,3}$/.test(module) || packageKey(meant) === `${key}s`) return undefined;
  const spelt = wholeWord(module);
  return codeWordsOf(repository)?.texts.values().every((text) => !spelt.test(text)) ? meant : undefined;
}
