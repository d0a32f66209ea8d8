import { workspaceOf } from "./manifest.ts";
import { parseToml, tableOf, textOf } from "../manifest_reader.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COPY_TREE,
  flagWords,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  TREE,
  under,
  withSiblings,
} from "../packer.ts";

const NEEDED = ["dependencies", "build-dependencies"];
const NAMES_RELEASE = /^--(?:version|vers|git|branch|tag|rev)(?:=|$)/;

/** Points a packaged manifest's dependencies at the sibling crates that were unpacked beside it. */
const LINK_SIBLINGS = String.raw`{ print }
/^\[.*dependencies\.[^.]*\]$/ { name = $0; sub(/.*\./, "", name); sub(/\]/, "", name) }
/^package = / { name = $3; gsub(/"/, "", name) }
name != "" && index(siblings, " " name " ") { print "path = \"../" name "\"" }
{ name = "" }`;

/** Cargo finds the crates of a git source by itself, and builds them as they are. */
const COMMIT_TREE = [
  `export GIT_DIR=${PACKAGES}/git; git init -q --bare --template=; cd ${TREE}`,
  `git --work-tree=. add -Af; git --work-tree=. commit -qm 'The working tree'; unset GIT_DIR`,
].join("\n");

export const packRust: Packer = (requests, repository) => {
  const crates = packagesOf(repository, "rust");
  const crateOf = ({ value }: Word) => named(crates, value.split("@")[0]);
  const swaps = new Map<Word, string>();
  const wanted = new Set<Named>();
  let hasGit = false;
  for (const { call, words } of requests) {
    const release = flagWords(call, NAMES_RELEASE);
    const names = words.filter((word) => !release.includes(word));
    const git = release.find(({ value }) => value.startsWith("--git"));
    if (!names.some(crateOf) && !(git && names.length === 0 && crates.length > 0)) continue;
    release.forEach((word) => swaps.set(word, ""));
    if (git) {
      swaps.set(git, `--git file://${PACKAGES}/git`);
      hasGit = true;
      continue;
    }
    // `--path` takes one crate, so each gets a command of its own.
    const [first, ...others] = names.map((word) => {
      const crate = crateOf(word);
      if (crate) wanted.add(crate);
      return crate ? `${quote(crate.name)} --path ${under(PACKAGES, `crates/${crate.name}`)}` : word.text;
    });
    names.forEach((word, index) => swaps.set(word, index === 0 ? first : ""));
    const shared = call.args.filter((word) => !swaps.has(word)).map(({ text }) => text).join(" ");
    const last = call.args.at(-1)!;
    swaps.set(last, [swaps.get(last) ?? last.text, ...others.map((one) => `cargo ${shared} ${one}`)].join(" && "));
  }
  if (swaps.size === 0) return undefined;
  const steps = [...hasGit ? [COMMIT_TREE] : [], ...wanted.size > 0 ? [pack([...wanted], crates, repository)] : []];
  return { pack: steps.join("\n"), swaps };
};

/** The crates of the repository that one needs, by their own names. */
function dependenciesOf({ path, folder }: Named, kinds: readonly string[], repository: Repository): string[] {
  const text = (file: string) => repository.read(file) ?? "";
  const manifest = parseToml(text(path));
  const shared = tableOf(workspaceOf(manifest, folder, { text }).dependencies);
  return [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)]
    .flatMap((table) => kinds.flatMap((kind) => Object.entries(tableOf(table[kind]))))
    .flatMap(([name, written]) => {
      const source = tableOf(tableOf(written).workspace ? shared[name] : written);
      return source.path ? textOf(source.package) ?? name : [];
    });
}

function pack(wanted: readonly Named[], crates: readonly Named[], repository: Repository): string {
  const namesWith = (...kinds: string[]) =>
    withSiblings(wanted, crates, (one) => dependenciesOf(one, kinds, repository)).map(({ name }) => name);
  const names = namesWith(...NEEDED);
  const withTests = namesWith(...NEEDED, "dev-dependencies");
  const use = (list: readonly string[]) => `set -- ${list.map(quote).join(" ")}`;
  const packageAll =
    `cargo package \${__offline:+--offline} --allow-dirty --no-verify --target-dir ${BUILD}/target "\${@/#/--package=}"`;
  return [
    `${COPY_TREE}; cd ${under(BUILD, wanted[0].folder)}; ${use(names)}`,
    // The lock file needs an unreleased sibling of the tests too, but those may also depend on the crate in turn.
    withTests.length > names.length ? `${packageAll} || { ${use(withTests)}; ${packageAll}; }` : packageAll,
    `for name; do mkdir -p ${PACKAGES}/crates/"$name"; cd ${PACKAGES}/crates/"$name"`,
    `  tar xzf ${BUILD}/target/package/"$name"-[0-9]*.crate --strip-components=1`,
    `  awk -v siblings=" $* " ${quote(LINK_SIBLINGS)} Cargo.toml > linked; mv linked Cargo.toml; done`,
  ].join("\n");
}
