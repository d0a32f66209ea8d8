import type { Repository } from "../../repo/repository.ts";
import { canonicalUrl } from "../../repo/url.ts";
import type { Word } from "../../shell/command.ts";
import { quote } from "../../shell/quote.ts";
import {
  BUILD,
  COPY_TREE,
  type Named,
  named,
  PACKAGES,
  packagesOf,
  type Packer,
  type Request,
  SPARE,
  under,
  withSiblings,
} from "../packer.ts";
import BUILDER from "./guest/build.py" with { type: "text" };
import LINKER from "./guest/link_siblings.py" with { type: "text" };

export const packPython: Packer = (requests, repository, { undocumented }) => {
  const packages = packagesOf(repository, "python");
  const wanted = new Map(
    requests.flatMap(requirementsOf).flatMap((word) => {
      const manifest = packageFor(word.value, packages, repository);
      return manifest ? [[word, manifest] as const] : [];
    }),
  );
  if (wanted.size === 0) return undefined;
  // Only a build tells what a package needs, so every name that is mentioned is built.
  const mentioned = ({ path }: Named) =>
    [...(repository.read(path) ?? "").matchAll(/(?:["']|^[ \t]*)(\w[\w.-]*)/gm)].map(([, name]) => name);
  const direct = new Set(wanted.values());
  const siblings = withSiblings(direct, packages, mentioned).filter((manifest) => !direct.has(manifest));
  const constraints = `${PACKAGES}/constraints.txt`;
  // One that is asked for may need another that the line installs only later.
  const linked = direct.size > 1 ? [...siblings, ...direct] : siblings;
  // A git source never goes through an sdist, and a build that no document describes need not.
  const asTheyAre = new Set(
    [...wanted].filter(([{ value }]) => undocumented || value.includes("://")).map(([, one]) => one),
  );
  // These read no constraints from the environment, so they are asked for the siblings too.
  const asksForSiblings = siblings.length > 0 && requests.some(({ call }) => /^(?:poetry|pdm)$/.test(call.program));
  const besides = asksForSiblings ? ` $(sed 's|.* @ file://||' ${constraints})` : "";
  return {
    pack: [
      `${COPY_TREE}; : > ${constraints}`,
      `build() { python3 -c ${quote(BUILDER)} "$@" "$__offline"; }`,
      `enter() { cd "$1" && mkdir "$2" && tools=$(mktemp -d ${SPARE}/tools.XXXXXX); }`,
      `pack_tree() { enter "$@" && build wheel "$2" "$tools"; }`,
      `pack() { enter "$@" && build sdist "$2" "$tools" || return`,
      `  cd "$(mktemp -d ${SPARE}/sdist.XXXXXX)" && tar xzf "$2"/*.tar.gz --strip-components=1 || return`,
      `  if build wheel "$2" "$tools"; then rm "$2"/*.tar.gz; fi; }`,
      ...[...direct].map((one) => `${asTheyAre.has(one) ? "pack_tree" : "pack"} ${foldersOf(one)}`),
      ...siblings.map((one) => `pack ${foldersOf(one)} > ${under(SPARE, `${one.name}.log`)} 2>&1 || :`),
      ...linked.length > 0 ? [`cd /; ${link(wanted, linked)} > ${constraints}`] : [],
    ].join("\n"),
    variables: {
      ...linked.length > 0 && { PIP_CONSTRAINT: constraints, UV_CONSTRAINT: constraints },
      // To pip, 0 turns the isolation off. It would fetch the backend, and so hide why an sdist does not build.
      PIP_NO_BUILD_ISOLATION: `"\${KIBBLE_OFFLINE:+0}"`,
    },
    swaps: new Map(
      [...wanted].map(([word, manifest]) => [word, requirement(manifest, extrasOf(word)) + besides]),
    ),
  };
};

/** With `--from`, the operand only names what that provides. */
function requirementsOf({ call: { args }, words }: Request): Word[] {
  const after = (flag: string) => args.filter((_, index) => args[index - 1]?.value === flag);
  return [...after("--from").length > 0 ? after("--from") : words, ...after("--with")];
}

function extrasOf({ value }: Word): string {
  return value.match(/\[[^\]]*\]/)?.[0] ?? "";
}

function link(wanted: ReadonlyMap<Word, Named>, siblings: readonly Named[]): string {
  const lists = [
    [...wanted].map(([word, { name }]) => [name, extrasOf(word).match(/[\w.-]+/g) ?? []]),
    siblings.map(({ name, version }) => [name, !!version]),
  ];
  return `python3 -c ${quote(LINKER)} ${PACKAGES} ${SPARE} ${
    lists.map((list) => quote(JSON.stringify(list))).join(" ")
  }`;
}

function packageFor(spec: string, packages: readonly Named[], repository: Repository): Named | undefined {
  const url = spec.match(/^[\w+]+:\/\/[^#]*/)?.[0];
  if (!url) return named(packages, spec.split(/[^\w.-]/)[0]);
  const home = `${canonicalUrl(url.replace(/@[^/]*$/, ""))}/`;
  const subfolder = spec.match(/[#&]subdirectory=([^&]*[^&/])/)?.[1] ?? "";
  return repository.identity.urls.some((own) => home.startsWith(`${own}/`))
    ? packages.find(({ folder }) => folder === subfolder)
    : undefined;
}

/** Where a package is built, and where it is put. */
function foldersOf({ folder, name }: Named): string {
  return `${under(BUILD, folder)} ${under(PACKAGES, `dist-${name}`)}`;
}

function requirement({ name }: Named, extras: string): string {
  return `${quote(`${name}${extras} @ file://`)}"$(echo ${under(PACKAGES, `dist-${name}`)}/*)"`;
}
