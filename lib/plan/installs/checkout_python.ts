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
} from "./checkout_packer.ts";

/**
 * Calls the project's build backend for an sdist, and then for a wheel of that sdist. If the wheel does not build, the
 * sdist is left for the documented line to fail on, as it would for a reader.
 */
const BUILDER = String.raw`
import glob, importlib, os, site, subprocess, sys, tarfile, tempfile
try: import tomllib
except ImportError: from pip._vendor import tomli as tomllib
kind, out, tools, offline = sys.argv[1:]
system = tomllib.load(open("pyproject.toml", "rb")).get("build-system", {}) if os.path.exists("pyproject.toml") else {}

def provide(requirements):
    if requirements and not offline:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--target", tools, *requirements], check=True)
        importlib.invalidate_caches()

os.makedirs(tools, exist_ok=True)
if not os.listdir(tools): provide(system.get("requires", ["setuptools"]))
os.environ["PYTHONPATH"] = tools
os.environ["PATH"] = tools + "/bin:" + os.environ["PATH"]
sys.path[:1] = [*map(os.path.abspath, system.get("backend-path", [])), tools]
site.addsitedir(tools)
module, _, attribute = system.get("build-backend", "setuptools.build_meta:__legacy__").partition(":")
try: backend = importlib.import_module(module)
except ImportError:
    if not offline: raise
    sys.exit("Failed to fetch the build backend " + module)
backend = getattr(backend, attribute) if attribute else backend
provide(getattr(backend, "get_requires_for_build_" + kind, list)())
getattr(backend, "build_" + kind)(out)
`;

/**
 * Prints a constraint for each sibling that the built packages need, by their own metadata. Where one could not be
 * built, the registry's answer for it would say nothing about the documented line.
 */
const LINKER = String.raw`
import email, glob, json, sys, tarfile, zipfile
from pip._vendor.packaging.requirements import Requirement
from pip._vendor.packaging.utils import canonicalize_name
folder, logs, wanted, siblings = *sys.argv[1:3], *map(json.loads, sys.argv[3:])
siblings = {canonicalize_name(name): (name, is_fixed) for name, is_fixed in siblings}

def built(name):
    for path in glob.glob(glob.escape(folder + "/dist-" + name) + "/*"):
        if path.endswith(".whl"):
            wheel = zipfile.ZipFile(path)
            text = wheel.read(min((n for n in wheel.namelist() if n.endswith(".dist-info/METADATA")), key=len))
        else:
            sdist = tarfile.open(path)
            text = sdist.extractfile(min((n for n in sdist.getnames() if n.endswith("/PKG-INFO")), key=len)).read()
        return path, email.message_from_bytes(text)
    said = open(logs + "/" + name + ".log", errors="replace").read().strip().split("\n")
    cause = next((line for line in reversed(said) if "error" in line.lower()), said[-1])
    sys.exit("Error: its sibling %s could not be built: %s" % (name, cause))

queue = [(name, extra) for name, extras in wanted for extra in ["", *extras]]
linked = {}
for name, extra in queue:
    for need in map(Requirement, built(name)[1].get_all("Requires-Dist", [])):
        if need.marker and not need.marker.evaluate({"extra": extra}): continue
        key = canonicalize_name(need.name)
        if key == canonicalize_name(name): other = name
        elif key in siblings and not need.url:
            other, is_fixed = siblings[key]
            path, metadata = built(other)
            if need.specifier.contains(metadata["Version"], prereleases=True): linked[other] = path
            # It asks for another release, and a reader would get that one too.
            elif is_fixed: continue
            else: sys.exit("Error: %s needs %s, but the working tree builds as %s; is a git tag missing?" % (name, need, metadata["Version"]))
        else: continue
        queue += [(other, more) for more in ["", *need.extras] if (other, more) not in queue]
for name, path in linked.items(): print(name + " @ file://" + path)
`;

export const packPython: Packer = (requests, repository, { line }) => {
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
    [...wanted].filter(([{ value }]) => line === 0 || value.includes("://")).map(([, one]) => one),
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
