/** How a Node workspace's packages come to hold their built files. */
import { posix } from "node:path";
import type { Repository } from "../../repo/repository.ts";
import { quote } from "../../shell/quote.ts";
import type { Library } from "../driver.ts";
import { parseOrEmpty, type Table, tableOf, textOf } from "../manifest_reader.ts";
import { BUILD, type Named, SPARE, under } from "../packer.ts";

export const NEEDED = ["dependencies", "optionalDependencies", "peerDependencies"];
const MAKES_FILES = /^(?:build|prepack|prepare|prepublish|prepublishOnly)$/;

/** The packages of the repository that one depends on, by the names that it gives them. */
export type Siblings = (manifest: Named, kinds?: readonly string[]) => (readonly [string, Named])[];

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
    grep -iE 'error|err_' "$log" | grep -m1 -viE 'error (code|errno|syscall) |ELIFECYCLE|throw ' || grep . "$log" | tail -n1)"; return 1; }`;

export function readManifest(repository: Repository, path: string): Table {
  return parseOrEmpty(repository.read(path) ?? "", JSON.parse);
}

/**
 * Lines that build the packages in the copy of the tree, and define `pack`. Those that are installed
 * `fromGit` get no more than their lifecycle scripts.
 */
export function buildScript(
  packed: readonly Named[],
  fromGit: ReadonlySet<Named>,
  siblingsOf: Siblings,
  repository: Repository,
): string[] {
  const root = workspaceRoot(packed.at(-1)!.folder, repository);
  const rootManifest = readManifest(repository, posix.join(root, "package.json"));
  const manager = managerOf(root, rootManifest, repository);
  const buildsFromRoot = "build" in tableOf(rootManifest.scripts) &&
    packed.every(({ scripts }) => !scripts.includes("build"));
  // Only the manager can fill in its catalogs and what `publishConfig` overrides.
  const needsManager = buildsFromRoot || packed.some(makesFiles) ||
    manager.pack && packed.some(({ path }) => /"catalog:|"publishConfig"/.test(repository.read(path) ?? ""));
  return [
    `cd ${under(BUILD, root)}; manager=npm; pack() { ${NPM_PACK}; }`,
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
    ...buildLines(packed.filter((one) => !fromGit.has(one)), siblingsOf, repository),
  ];
}

/** A shell line that builds a package where it lies in the tree, with the project's own package manager. */
export function buildInPlace({ repository, tree, checkout, scratch }: Library): string {
  const root = workspaceRoot(posix.relative(tree, checkout), repository);
  const { name, spec } = managerOf(root, readManifest(repository, posix.join(root, "package.json")), repository);
  const withNpm = `(cd ${quote(checkout)} && npm install && npm run --if-present build)`;
  if (!spec) return withNpm;
  const prefix = quote(`${scratch}/manager`);
  // Not every release of a manager is in every registry.
  const versions = [spec, spec.replace(/(?<=@\d+)\..*/, "")];
  return `({ ${versions.map((one) => `npm install -g --prefix ${prefix} ${quote(one)}`).join(" || ")}; } &&
    export PATH=${prefix}/bin:$PATH pnpm_config_strict_dep_builds=false && cd ${quote(checkout)} &&
    ${name} install </dev/null && npm run --if-present build) || ${withNpm}`;
}

function workspaceRoot(folder: string, repository: Repository): string {
  const above = folder.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  return above.findLast((place) =>
    repository.files.has(posix.join(place, "pnpm-workspace.yaml")) ||
    readManifest(repository, posix.join(place, "package.json")).workspaces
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
function buildLines(packed: readonly Named[], siblingsOf: Siblings, repository: Repository): string[] {
  const seen = new Set(packed);
  const toolsOf = (manifest: Named): Named[] =>
    siblingsOf(manifest, [...NEEDED, "devDependencies"]).flatMap(([, one]) =>
      seen.has(one) ? [] : (seen.add(one), [...toolsOf(one), one])
    );
  return packed.filter(makesFiles).flatMap((manifest) => [
    // One of them may be only for the tests, and need the package that is not built yet.
    ...toolsOf(manifest).filter(({ scripts }) => scripts.includes("build"))
      .map(({ folder }) => `cd ${under(BUILD, folder)}; step $manager run build >/dev/null || :`),
    [`cd ${under(BUILD, manifest.folder)}`, ...ownBuild(manifest.scripts, readManifest(repository, manifest.path))]
      .join("; "),
  ]);
}

/** The script that runs before publishing is often the test suite too, so it counts only if a program is missing. */
function ownBuild(scripts: readonly string[], { bin, publishConfig }: Table): string[] {
  const build = scripts.includes("build") ? ["step $manager run build"] : [];
  if (!scripts.includes("prepublishOnly")) return build;
  const isMadeElsewhere = tableOf(publishConfig).directory || scripts.some((name) => /^prepa(?:ck|re)$/.test(name));
  const programs = isMadeElsewhere ? [] : [bin, ...Object.values(tableOf(bin))].flatMap((path) => textOf(path) ?? []);
  const isWhole = `{ ${[":", ...programs.map((path) => `[ -e ${quote(path)} ]`)].join(" && ")}; }`;
  const publish = `said=$(step $manager run prepublishOnly) || ${isWhole} || { echo "$said"; false; }`;
  return [...build, build.length > 0 ? `${isWhole} || ${publish}` : publish];
}

function makesFiles({ scripts }: Named): boolean {
  return scripts.some((script) => MAKES_FILES.test(script));
}
