import type { Repository } from "../../repo/repository.ts";
import { canonicalUrl } from "../../repo/url.ts";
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
if kind == "sdist": provide(system.get("requires", ["setuptools"]))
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

export const packPython: Packer = (_call, words, repository) => {
  const packages = packagesOf(repository, "python");
  const wanted = new Map(words.flatMap((word) => {
    const manifest = packageFor(word.value, packages, repository);
    return manifest ? [[word, manifest] as const] : [];
  }));
  if (wanted.size === 0) return undefined;
  // A name that is only mentioned does no harm: a constraint installs nothing.
  const mentioned = ({ path }: Named) =>
    [...(repository.read(path) ?? "").matchAll(/(?:["']|^[ \t]*)(\w[\w.-]*)/gm)].map(([, name]) => name);
  const direct = new Set(wanted.values());
  const siblings = withSiblings(direct, packages, mentioned).filter((manifest) => !direct.has(manifest));
  const constraints = `${PACKAGES}/constraints.txt`;
  return {
    pack: [
      `${COPY_TREE}; : > ${constraints}`,
      `build() { python3 -c ${quote(BUILDER)} "$@" "$__offline"; }`,
      `pack() { cd "$1" && mkdir "$2" && tools=$(mktemp -d ${SPARE}/tools.XXXXXX) && build sdist "$2" "$tools" || return`,
      `  cd "$(mktemp -d ${SPARE}/sdist.XXXXXX)" && tar xzf "$2"/*.tar.gz --strip-components=1 || return`,
      `  if build wheel "$2" "$tools"; then rm "$2"/*.tar.gz; fi; }`,
      ...[...direct].map(packCall),
      ...siblings.map((one) => `if ${packCall(one)}; then echo ${requirement(one, "")} >> ${constraints}; fi`),
    ].join("\n"),
    variables: {
      ...siblings.length > 0 && { PIP_CONSTRAINT: constraints, UV_CONSTRAINT: constraints },
      // To pip, 0 turns the isolation off. It would fetch the backend, and so hide why an sdist does not build.
      PIP_NO_BUILD_ISOLATION: `"\${KIBBLE_OFFLINE:+0}"`,
    },
    swaps: new Map(
      [...wanted].map(([word, manifest]) => [word, requirement(manifest, word.value.match(/\[[^\]]*\]/)?.[0] ?? "")]),
    ),
  };
};

function packageFor(spec: string, packages: readonly Named[], repository: Repository): Named | undefined {
  const url = spec.match(/^[\w+]+:\/\/[^#]*/)?.[0];
  if (!url) return named(packages, spec.split(/[^\w.-]/)[0]);
  const home = `${canonicalUrl(url.replace(/@[^/]*$/, ""))}/`;
  const subfolder = spec.match(/[#&]subdirectory=([^&]*[^&/])/)?.[1] ?? "";
  return repository.identity.urls.some((own) => home.startsWith(`${own}/`))
    ? packages.find(({ folder }) => folder === subfolder)
    : undefined;
}

function packCall({ folder, name }: Named): string {
  return `pack ${under(BUILD, folder)} ${under(PACKAGES, `dist-${name}`)}`;
}

function requirement({ name }: Named, extras: string): string {
  return `${quote(`${name}${extras} @ file://`)}"$(echo ${under(PACKAGES, `dist-${name}`)}/*)"`;
}
