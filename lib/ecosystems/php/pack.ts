import type { Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COMMIT_COPY,
  COPY_TREE,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  under,
} from "../packer.ts";

/** Copied into `vendor`, and never linked, as a download would be. With no network, Composer must not ask its registry. */
const CONFIG = `$own = ["type" => "path", "url" => "$argv[1]/*/*", "options" => ["symlink" => false]];
echo json_encode(["repositories" => $argv[2] ? [$own, ["packagist.org" => false]] : [$own]]);`;

/** The registry serves what `git archive` makes, which leaves out the files marked `export-ignore`. */
export const packPhp: Packer = (requests, repository) => {
  const packages = packagesOf(repository, "php");
  const swaps = new Map<Word, string>();
  const wanted = new Set<Named>();
  for (const word of requests.flatMap(({ words }) => words)) {
    const own = named(packages, word.value.split(/[:= ]/)[0]);
    if (own) wanted.add(own);
    // A constraint may be a word of its own.
    if (own || !word.value.includes("/")) swaps.set(word, own ? quote(`${own.name}:*@dev`) : "");
  }
  if (wanted.size === 0) return undefined;
  const archives = [...wanted].map(({ folder, name }) => {
    const target = under(PACKAGES, `archives/${name}`);
    return `mkdir -p ${target}; git -C ${under(BUILD, folder)} archive HEAD | tar x -C ${target}`;
  });
  const config = `php -r ${quote(CONFIG)} ${PACKAGES}/archives "$__offline" > ${PACKAGES}/config.json`;
  return {
    pack: [COPY_TREE, COMMIT_COPY, ...archives, config].join("\n"),
    variables: { COMPOSER_HOME: PACKAGES },
    swaps,
  };
};
