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

/** Versions that mean nothing outside the workspace, and that its own package manager fills in when it packs. */
const UNFILLED = /^(?:workspace|catalog):/;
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

/** The packages of the repository that one depends on, by the names that it gives them. */
type Siblings = (manifest: Named, kinds?: readonly string[]) => (readonly [string, Named])[];

interface Manager {
  readonly name: string;
  /** What to install to have it. */
  readonly spec?: string;
  /** Packs into `$out`, where `npm pack` would not give the same package. */
  readonly pack?: string;
}

/** Bun comes before Yarn, as it can write Yarn's lock file too. */
const TELLTALES = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  bun: ["bun.lock", "bun.lockb"],
  yarn: ["yarn.lock"],
};

const NPM_PACK = `npm pack --pack-destination "$out"`;

/**
 * Names the step that failed and its cause, which a package manager buries under its own words about the failure. npm
 * does not repeat a download that stalls halfway.
 */
const STEP = String.raw`step() { local log=${SPARE}/log; "$@" >"$log" 2>&1 && return
  grep -q EIDLETIMEOUT "$log" && "$@" >"$log" 2>&1 && return
  echo "Error: $* failed in .${"$"}{PWD#${BUILD}}: $(grep -m1 ': not found' "$log" ||
    grep -iE 'error|err_' "$log" | grep -m1 -viE 'error (code|errno|syscall) |ELIFECYCLE|throw ' || tail -n1 "$log")"; return 1; }`;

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
  const root = workspaceRoot(packed.at(-1)!.folder, repository, read);
  return {
    pack: pack(packed, siblingsOf, root, read(posix.join(root, "package.json")), repository),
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

function workspaceRoot(folder: string, { files }: Repository, read: (path: string) => Table): string {
  const above = folder.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  return above.findLast((place) =>
    files.has(posix.join(place, "pnpm-workspace.yaml")) || read(posix.join(place, "package.json")).workspaces
  ) ?? folder;
}

/** The project's own package manager, with the version that it pins. What it declares outranks a stray lock file. */
function managerOf(root: string, manifest: Table, { files }: Repository): Manager {
  const has = (file: string) => files.has(posix.join(root, file));
  const [declared, pinned] = textOf(manifest.packageManager)?.split(/[@+]/) ?? [];
  const name = declared || Object.entries(TELLTALES).find(([, files]) => files.some(has))?.[0];
  const version = pinned || "latest";
  if (name === "pnpm") return { name, spec: `pnpm@${version}`, pack: `pnpm pack --pack-destination "$out"` };
  if (name === "bun") return { name, spec: `bun@${version}`, pack: `bun pm pack --destination "$out"` };
  if (name !== "yarn") return { name: "npm" };
  return (pinned ? !pinned.startsWith("1.") : has(".yarnrc.yml"))
    ? { name, spec: `@yarnpkg/cli-dist@${version}`, pack: `yarn pack --out "$out"/package.tgz` }
    : { name, spec: "yarn@1" };
}

/** Builds each package after the siblings that only its build needs, such as those that it bundles. */
function buildLines(packed: readonly Named[], siblingsOf: Siblings): string[] {
  const seen = new Set(packed);
  const toolsOf = (manifest: Named): Named[] =>
    siblingsOf(manifest, [...NEEDED, "devDependencies"]).flatMap(([, one]) =>
      seen.has(one) ? [] : (seen.add(one), [...toolsOf(one), one])
    );
  const run = ({ folder }: Named, script: string) => `cd ${under(BUILD, folder)}; step $manager run ${script}`;
  const hasBuild = ({ scripts }: Named) => scripts.includes("build");
  return packed.flatMap((manifest) => {
    if (!makesFiles(manifest)) return [];
    // The script that runs before publishing is often the test suite too, so it is only the second choice.
    const own = hasBuild(manifest)
      ? [run(manifest, "build")]
      : manifest.scripts.includes("prepublishOnly")
      ? [run(manifest, "prepublishOnly >/dev/null || :")]
      : [];
    // One of them may be only for the tests, and need the package that is not built yet.
    return [...toolsOf(manifest).filter(hasBuild).map((tool) => run(tool, "build >/dev/null || :")), ...own];
  });
}

function makesFiles({ scripts }: Named): boolean {
  return scripts.some((script) => MAKES_FILES.test(script));
}

function pack(
  packed: readonly Named[],
  siblingsOf: Siblings,
  root: string,
  rootManifest: Table,
  repository: Repository,
): string {
  const manager = managerOf(root, rootManifest, repository);
  const mentions = (pattern: RegExp) => ({ path }: Named) => pattern.test(repository.read(path) ?? "");
  const buildsFromRoot = "build" in tableOf(rootManifest.scripts) &&
    packed.every(({ scripts }) => !scripts.includes("build"));
  // Only the manager can fill in its catalogs and what `publishConfig` overrides.
  const needsManager = buildsFromRoot || packed.some(makesFiles) ||
    manager.pack && packed.some(mentions(/"catalog:|"publishConfig"/));
  return [
    `${COPY_TREE}; cd ${under(BUILD, root)}; manager=npm; pack() { ${NPM_PACK}; }`,
    STEP,
    `export CI=1 npm_config_audit=false npm_config_fund=false`,
    // By default npm waits on a silent connection for longer than an install may take.
    `export npm_config_fetch_timeout=60000`,
    // A newer pnpm than the project's own refuses an install script that nobody has approved.
    `export pnpm_config_strict_dep_builds=false`,
    ...needsManager && manager.spec
      ? [
        `if [ -z "$__offline" ]; then step npm install -g --prefix ${SPARE}/manager ${quote(manager.spec)}`,
        `PATH=${SPARE}/manager/bin:$PATH manager=${manager.name}; pack() { ${manager.pack ?? NPM_PACK}; }; fi`,
      ]
      : [],
    // With no network, a build that needs none of the development tools still works.
    ...needsManager ? [`CI= step $manager install || [ -n "$__offline" ]`] : [],
    ...buildsFromRoot ? ["step $manager run build"] : [],
    ...buildLines(packed, siblingsOf),
    ...packed.flatMap((manifest) => {
      const tarball = under(PACKAGES, tarballOf(manifest));
      const links = siblingsOf(manifest).map(([key, sibling]) => [key, tarballOf(sibling)]);
      return [
        `out=$(mktemp -d ${SPARE}/packed.XXXXXX); cd ${under(BUILD, manifest.folder)}; pack; cd "$out"`,
        links.length > 0 || mentions(/"(?:workspace|catalog):/)(manifest)
          ? `tar xzf ./*.tgz; node -e ${quote(LINK_SIBLINGS)} ${PACKAGES} ${quote(JSON.stringify(links))}\n` +
            `tar czf ${tarball} package`
          : `mv ./*.tgz ${tarball}`,
      ];
    }),
  ].join("\n");
}
