import { posix } from "node:path";
import { type Table, tableOf, textOf } from "../manifest_reader.ts";
import type { Repository } from "../../repo/repository.ts";
import { quote } from "../../shell/quote.ts";
import { buildScript, NEEDED, readManifest, type Siblings } from "./build.ts";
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
} from "../packer.ts";

/** Versions that mean nothing outside the workspace, and that its own package manager fills in when it packs. */
const UNFILLED = /^(?:workspace|catalog):/;
const BY_NAME = /^((?:@[\w.-]+\/)?[\w.-]+)(?:@[^:]*)?$/;
/** A dependency under another name. */
const ALIAS = /^(?:workspace|npm):((?:@[\w.-]+\/)?[\w.-]+)@/;

/** Points an unpacked package at its siblings' tarballs. Its arguments are their folder, and their names there. */
const LINK_SIBLINGS = `const fs = require("fs"), file = "package/package.json", own = JSON.parse(fs.readFileSync(file));
const siblings = new Map(JSON.parse(process.argv[2]));
for (const kind of ${JSON.stringify(NEEDED)}) for (const [name, version] of Object.entries(own[kind] || {})) {
  if (siblings.has(name)) {
    own[kind][name] = kind === "peerDependencies" ? "*" : "file:" + process.argv[1] + "/" + siblings.get(name);
  } else if (${UNFILLED}.test(version)) {
    console.error("Error: kibble cannot resolve " + name + "@" + version + ", which " + own.name + " depends on");
    process.exit(1);
  }
}
fs.writeFileSync(file, JSON.stringify(own, null, 2));`;

/** A tool that releases the package may be what gives it a version, and npm packs none without. */
const GIVE_VERSION = `const own = require("./package.json");
if (!own.version) require("fs").writeFileSync("package.json", JSON.stringify({ ...own, version: "0.0.0" }));`;

export const packNode: Packer = (requests, repository) => {
  const read = (path: string) => readManifest(repository, path);
  // The private root of a workspace often has the name of the package in it.
  const isPrivate = ({ path }: Named) => Number(read(path).private === true);
  const packages = packagesOf(repository, "node").sort((one, other) => isPrivate(one) - isPrivate(other));
  const wanted = new Map(
    requests.flatMap(({ words }) => words).flatMap((word) => {
      const name = word.value.match(BY_NAME)?.[1];
      const isOwnUrl = repository.identity.urls.some((url) =>
        word.value.toLowerCase().includes(url.slice(url.indexOf("/") + 1))
      );
      const manifest = name ? named(packages, name) : isOwnUrl && packages.find(({ folder }) => folder === "");
      return manifest ? [[word, manifest] as const] : [];
    }),
  );
  if (wanted.size === 0) return undefined;
  const siblingsOf: Siblings = ({ path }, kinds = NEEDED) =>
    kinds.flatMap((kind) => Object.entries(tableOf(read(path)[kind]))).flatMap(([key, value]) => {
      const version = textOf(value) ?? "";
      const name = version.match(ALIAS)?.[1] ?? key;
      const sibling = packages.find((manifest) => manifest.name === name);
      // An example or a site may be named after a dependency from the registry.
      const isMeant = sibling && (!isPrivate(sibling) || /^(?:workspace:|file:|link:|\*$)/.test(version) ||
        version.replace(/^[~^]/, "") === sibling.version);
      return isMeant ? [[key, sibling] as const] : [];
    });
  const packed = withSiblings(wanted.values(), packages, (one) => siblingsOf(one).map(([, { name }]) => name));
  const fromGit = new Set([...wanted].filter(([{ value }]) => !BY_NAME.test(value)).map(([, manifest]) => manifest));
  const stub = packed.find((manifest) => manifest.folder && isStub(manifest, repository));
  return {
    pack: stub ? `echo ${quote(`Error: ${stub.name} is empty until a release fills it in`)}; exit 1` : [
      COPY_TREE,
      ...buildScript(packed, fromGit, siblingsOf, repository),
      ...packed.map((manifest) => packLine(manifest, siblingsOf, repository)),
    ].join("\n"),
    swaps: new Map([...wanted].map(([word, manifest]) => [word, under(PACKAGES, tarballOf(manifest))])),
    warnings: packed.filter((one) => !isPrivate(one)).flatMap((one) =>
      siblingsOf(one, ["dependencies"]).filter(([key, sibling]) => isPrivate(sibling) && !bundles(read(one.path), key))
        .map(([, sibling]) =>
          `${one.name} depends on ${sibling.name}, which is private. kibble took it from the working tree, but a reader ` +
          `cannot get it: publish it, or bundle it and move it to devDependencies`
        )
    ),
  };
};

function bundles(manifest: Table, name: string): boolean {
  const bundled = manifest.bundleDependencies ?? manifest.bundledDependencies;
  return Array.isArray(bundled) ? bundled.includes(name) : bundled === true;
}

/** Yarn would take what follows an `@` in a path for a version. */
function tarballOf({ name }: Named): string {
  return `${name.replace("@", "").replace("/", "+")}.tgz`;
}

/** A package for one platform that holds no more than its description. */
function isStub({ path, folder, scripts }: Named, repository: Repository): boolean {
  const { os, cpu } = readManifest(repository, path);
  return Boolean(os ?? cpu) && scripts.length === 0 &&
    [...repository.files].every((file) =>
      !file.startsWith(`${folder}/`) || /^(?:package\.json$|readme|licen[cs]e|changelog|\.)/i.test(posix.basename(file))
    );
}

function packLine(manifest: Named, siblingsOf: Siblings, repository: Repository): string {
  const tarball = under(PACKAGES, tarballOf(manifest));
  const links = siblingsOf(manifest).map(([key, sibling]) => [key, tarballOf(sibling)]);
  const directory = textOf(tableOf(readManifest(repository, manifest.path).publishConfig).directory);
  return [
    `out=$(mktemp -d ${SPARE}/packed.XXXXXX); cd ${under(BUILD, manifest.folder)}`,
    // pnpm goes there by itself; with the others it is the release tool that does.
    ...directory
      ? [`[ $manager = pnpm -o ! -e ${quote(`${directory}/package.json`)} ] || cd ${quote(`./${directory}`)}`]
      : [],
    ...manifest.version ? [] : [`node -e ${quote(GIVE_VERSION)}`],
    `pack; cd "$out"`,
    links.length > 0 || /"(?:workspace|catalog):/.test(repository.read(manifest.path) ?? "")
      ? `tar xzf ./*.tgz; node -e ${quote(LINK_SIBLINGS)} ${PACKAGES} ${quote(JSON.stringify(links))}\n` +
        `tar czf ${tarball} package`
      : `mv ./*.tgz ${tarball}`,
  ].join("; ");
}
