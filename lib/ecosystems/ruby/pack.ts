import type { Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COMMIT_COPY,
  COPY_TREE,
  flagWords,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  under,
} from "../packer.ts";
import INDEX from "./guest/index.rb" with { type: "text" };

export const packRuby: Packer = (requests, repository) => {
  const gems = packagesOf(repository, "ruby");
  const swaps = new Map<Word, string>();
  const wanted = new Set<Named>();
  for (const { call, words } of requests) {
    for (const word of words) {
      const gem = named(gems, word.value.split(":")[0]);
      if (!gem) continue;
      wanted.add(gem);
      flagWords(call, /^(?:-[vs]|--version|--source)(?:=|$)/).forEach((flag) => swaps.set(flag, ""));
      // Bundler takes no file, so it gets a source that holds one.
      swaps.set(
        word,
        call.program === "gem" ? under(PACKAGES, `${gem.name}.gem`) : `${quote(gem.name)} --source file://${PACKAGES}`,
      );
    }
  }
  if (wanted.size === 0) return undefined;
  const builds = [...wanted].map(({ folder, name }) =>
    `cd ${under(BUILD, folder)}; gem build -o ${under(PACKAGES, `gems/${name}.gem`)} "$(ls ${
      quote(`${name}.gemspec`)
    } 2>/dev/null || ls *.gemspec)"`
  );
  const pack = [
    // With no network, Bundler stops at a source of the reader's Gemfile even if it needs nothing from there.
    `[ -z "$__offline" ] || [ ! -f Gemfile ] || sed -i '/^source /d' Gemfile`,
    // A gemspec often asks git for its files.
    COPY_TREE,
    COMMIT_COPY,
    `mkdir ${PACKAGES}/gems`,
    ...builds,
    `ruby -e ${quote(INDEX)} ${PACKAGES}`,
  ];
  return { pack: pack.join("\n"), swaps };
};
