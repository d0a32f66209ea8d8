import { posix } from "node:path";
import { parseOrEmpty, type Table, tableOf, textOf } from "../../repo/manifests/reader.ts";
import type { Repository } from "../../repo/repository.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COPY_TREE,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  SPARE,
  under,
  withSiblings,
} from "./checkout_packer.ts";

const NEEDED = ["dependencies", "optionalDependencies", "peerDependencies"];
const MAKES_FILES = /^(?:build|prepack|prepare|prepublish|prepublishOnly)$/;

/** Points an unpacked package at its siblings' tarballs. */
const LINK_SIBLINGS = `const fs = require("fs"), file = "package/package.json", own = JSON.parse(fs.readFileSync(file));
for (const kind of ${JSON.stringify(NEEDED)}) for (const name in own[kind]) {
  const tarball = process.argv[1] + "/" + name.replace("/", "+") + ".tgz";
  if (fs.existsSync(tarball)) own[kind][name] = kind === "peerDependencies" ? "*" : "file:" + tarball;
}
fs.writeFileSync(file, JSON.stringify(own, null, 2));`;

export const packNode: Packer = (_call, words, repository) => {
  const read = (path: string) => parseOrEmpty(repository.read(path) ?? "", JSON.parse);
  // The private root of a workspace often has the name of the package in it.
  const isPrivate = ({ path }: Named) => Number(read(path).private === true);
  const packages = packagesOf(repository, "node").sort((one, other) => isPrivate(one) - isPrivate(other));
  const wanted = new Map(words.flatMap((word) => {
    const name = word.value.match(/^((?:@[\w.-]+\/)?[\w.-]+)(?:@[^:]*)?$/)?.[1];
    const isOwnUrl = repository.identity.urls.some((url) =>
      word.value.toLowerCase().includes(url.slice(url.indexOf("/") + 1))
    );
    const manifest = name ? named(packages, name) : isOwnUrl && packages.find(({ folder }) => folder === "");
    return manifest ? [[word, manifest] as const] : [];
  }));
  if (wanted.size === 0) return undefined;
  const packed = withSiblings(
    wanted.values(),
    packages,
    ({ path }) => NEEDED.flatMap((kind) => Object.keys(tableOf(read(path)[kind]))),
  );
  const root = workspaceRoot(packed.at(-1)!.folder, repository, read);
  return {
    pack: pack(packed, root, read(posix.join(root, "package.json")), repository),
    swaps: new Map([...wanted].map(([word, manifest]) => [word, tarballOf(manifest)])),
  };
};

function tarballOf({ name }: Named): string {
  return under(PACKAGES, `${name.replace("/", "+")}.tgz`);
}

function workspaceRoot(folder: string, { files }: Repository, read: (path: string) => Table): string {
  const above = folder.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  return above.findLast((place) =>
    files.has(posix.join(place, "pnpm-workspace.yaml")) || read(posix.join(place, "package.json")).workspaces
  ) ?? folder;
}

/** The project's own package manager, with the version that it pins. */
function managerOf(root: string, manifest: Table, { files }: Repository): { name: string; spec?: string } {
  const has = (file: string) => files.has(posix.join(root, file));
  const [name, version] = textOf(manifest.packageManager)?.split(/[@+]/) ?? [];
  if (name === "pnpm" || has("pnpm-lock.yaml") || has("pnpm-workspace.yaml")) {
    return { name: "pnpm", spec: `pnpm@${name === "pnpm" ? version : "latest"}` };
  }
  if (name !== "yarn" && !has("yarn.lock")) return { name: "npm" };
  const isModern = name === "yarn" ? !version.startsWith("1.") : has(".yarnrc.yml");
  return { name: "yarn", spec: isModern ? `@yarnpkg/cli-dist@${version ?? "latest"}` : "yarn@1" };
}

function pack(packed: readonly Named[], root: string, rootManifest: Table, repository: Repository): string {
  const { name, spec } = managerOf(root, rootManifest, repository);
  const buildsFromRoot = "build" in tableOf(rootManifest.scripts) &&
    packed.every(({ scripts }) => !scripts.includes("build"));
  const builds = buildsFromRoot || packed.some(({ scripts }) => scripts.some((script) => MAKES_FILES.test(script)));
  // Only pnpm can fill in its catalogs and what `publishConfig` overrides.
  const needsManager = builds || name === "pnpm" &&
      packed.some(({ path }) => /"catalog:|"publishConfig"/.test(repository.read(path) ?? ""));
  return [
    `${COPY_TREE}; cd ${under(BUILD, root)}; manager=npm packer=npm`,
    `export CI=1 npm_config_audit=false npm_config_fund=false`,
    ...needsManager && spec
      ? [
        `if [ -z "$__offline" ]; then npm install -g --prefix ${SPARE}/manager ${quote(spec)}`,
        `PATH=${SPARE}/manager/bin:$PATH manager=${name} packer=${name === "pnpm" ? name : "npm"}; fi`,
      ]
      : [],
    // With no network, a build that needs none of the development tools still works.
    ...needsManager ? [`CI= $manager install || [ -n "$__offline" ]`] : [],
    ...buildsFromRoot ? ["$manager run build"] : [],
    ...packed.flatMap(({ folder, scripts }) => [
      `cd ${under(BUILD, folder)}`,
      // The script that runs before publishing is often the test suite too, so it is only the second choice.
      scripts.includes("build")
        ? "$manager run build"
        : scripts.includes("prepublishOnly")
        ? "$manager run prepublishOnly || :"
        : ":",
    ]),
    ...packed.flatMap((manifest) => [
      `out=$(mktemp -d ${SPARE}/packed.XXXXXX); cd ${under(BUILD, manifest.folder)}`,
      `$packer pack --pack-destination "$out"; cd "$out"`,
      packed.length > 1
        ? `tar xzf ./*.tgz; node -e ${quote(LINK_SIBLINGS)} ${PACKAGES}; tar czf ${tarballOf(manifest)} package`
        : `mv ./*.tgz ${tarballOf(manifest)}`,
    ]),
  ].join("\n");
}
