import { parseToml, tableOf, textOf } from "../../repo/manifests/reader.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Call, Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COPY_TREE,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  TREE,
  under,
  withSiblings,
} from "./checkout_packer.ts";

const NAMES_RELEASE = /^--(?:version|vers|git|branch|tag|rev)(?:=|$)/;

/** Points a packaged manifest's dependencies at the sibling crates that were unpacked beside it. */
const LINK_SIBLINGS = String.raw`{ print }
/^\[.*dependencies\.[^.]*\]$/ { name = $0; sub(/.*\./, "", name); sub(/\]/, "", name) }
/^package = / { name = $3; gsub(/"/, "", name) }
name != "" && index(siblings, " " name " ") { print "path = \"../" name "\"" }
{ name = "" }`;

export const packRust: Packer = (call, words, repository) => {
  const crates = packagesOf(repository, "rust");
  const release = releaseWords(call);
  const names = words.filter((word) => !release.includes(word));
  const fromGit = release.some(({ value }) => value.startsWith("--git"));
  const word = names.find(({ value }) => named(crates, value.split("@")[0]));
  const crate = word
    ? named(crates, word.value.split("@")[0])
    : fromGit && names.length === 0
    ? crates.find(({ binaries }) => binaries.length > 0) ?? crates[0]
    : undefined;
  if (!crate) return undefined;
  // Cargo builds a git source as it is, with no packaging.
  const path = fromGit ? under(TREE, crate.folder) : under(PACKAGES, `crates/${crate.name}`);
  const swaps = new Map(release.map((word) => [word, ""]));
  // `--path` takes one crate, so the others get a command of their own.
  const others = names.filter((other) => other !== word);
  others.forEach((other) => swaps.set(other, ""));
  swaps.set(word ?? release[0], `${quote(crate.name)} --path ${path}`);
  if (others.length > 0) {
    const last = call.args.at(-1)!;
    const verb = call.args.find(({ value }) => /^(?:install|add)$/.test(value))!.value;
    swaps.set(last, `${swaps.get(last) ?? last.text} && cargo ${verb} ${others.map(({ text }) => text).join(" ")}`);
  }
  const packed = withSiblings([crate], crates, (one) => dependenciesOf(one, repository));
  return { pack: fromGit ? "" : pack(crate, packed), swaps };
};

/** The flags that choose a release or a revision, with their values. */
function releaseWords({ args }: Call): Word[] {
  return args.filter((word, index) => {
    const before = args[index - 1]?.value ?? "";
    return NAMES_RELEASE.test(word.value) || NAMES_RELEASE.test(before) && !before.includes("=");
  });
}

function dependenciesOf({ path }: Named, repository: Repository): string[] {
  const manifest = parseToml(repository.read(path) ?? "");
  return [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)]
    .flatMap((table) => [table.dependencies, table["build-dependencies"]])
    .flatMap((table) => Object.entries(tableOf(table)))
    .filter(([, source]) => tableOf(source).path || tableOf(source).workspace)
    .map(([name, source]) => textOf(tableOf(source).package) ?? name);
}

function pack(crate: Named, packed: readonly Named[]): string {
  const names = packed.map(({ name }) => name);
  return [
    `${COPY_TREE}; cd ${under(BUILD, crate.folder)}`,
    `cargo package \${__offline:+--offline} --allow-dirty --no-verify --target-dir ${BUILD}/target ${
      names.map((name) => `-p ${quote(name)}`).join(" ")
    }`,
    ...names.flatMap((name) => {
      const folder = under(PACKAGES, `crates/${name}`);
      return [
        `mkdir -p ${folder}; cd ${folder}`,
        `tar xzf ${under(BUILD, `target/package/${name}`)}-[0-9]*.crate --strip-components=1`,
        `awk -v siblings=${quote(` ${names.join(" ")} `)} ${quote(LINK_SIBLINGS)} Cargo.toml > linked`,
        `mv linked Cargo.toml`,
      ];
    }),
  ].join("\n");
}
