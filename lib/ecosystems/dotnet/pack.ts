import { posix } from "node:path";
import type { Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import { captures } from "../language.ts";
import {
  BUILD,
  COPY_TREE,
  flagWords,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  under,
  withSiblings,
} from "../packer.ts";

/** No release has it, so only the local feed can answer. */
const VERSION = "9999.0.0";

export const packDotnet: Packer = (requests, repository) => {
  const packages = packagesOf(repository, "dotnet");
  const swaps = new Map<Word, string>();
  const wanted = new Set<Named>();
  for (const { call, words: [word] } of requests) {
    const own = word && named(packages, word.value.split("@")[0]);
    if (!own) continue;
    wanted.add(own);
    const prerelease = call.args.filter(({ value }) => value === "--prerelease");
    [...flagWords(call, /^(?:-v|--version)(?:=|$)/), ...prerelease].forEach((flag) => swaps.set(flag, ""));
    const feed = call.args[0].value === "tool"
      ? `--add-source ${PACKAGES} --ignore-failed-sources`
      : `\${KIBBLE_OFFLINE:+--source ${PACKAGES}}`;
    swaps.set(word, `${quote(own.name)} --version ${VERSION} ${feed}`);
  }
  if (wanted.size === 0) return undefined;
  const referencesOf = ({ path, folder }: Named) =>
    captures(repository.read(path) ?? "", /<ProjectReference\s+Include="([^"]+)/g).flatMap((written) =>
      packages.find((other) => other.path === posix.join(folder, written.replaceAll("\\", "/")))?.name ?? []
    );
  const packs = withSiblings(wanted, packages, referencesOf).map(({ path }) =>
    `dotnet pack ${under(BUILD, path)} --disable-build-servers -o ${PACKAGES} -p:PackageVersion=${VERSION}`
  );
  return { pack: [COPY_TREE, ...packs].join("\n"), variables: { RestoreAdditionalProjectSources: PACKAGES }, swaps };
};
