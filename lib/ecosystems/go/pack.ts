import { posix } from "node:path";
import { isWithin } from "../../repo/paths.ts";
import type { Repository } from "../../repo/repository.ts";
import { quote } from "../../shell/quote.ts";
import { type Named, PACKAGES, packagesOf, type Packer, TREE, under, withSiblings } from "../packer.ts";

const VERSION = /^v\d+\.\d+\.\d+(?:-[\w.-]+)?$/;

/** The modules are served from a folder laid out as a module proxy, so the line itself stays as it is. */
export const packGo: Packer = (requests, repository) => {
  const modules = packagesOf(repository, "go").sort((one, other) => other.name.length - one.name.length);
  const asked = requests.flatMap(({ words }) => words).flatMap(({ value }) => {
    const [path, query = "latest"] = value.split("@");
    const module = modules.find(({ name }) => `${path}/`.startsWith(`${name}/`));
    return module ? { module, query } : [];
  });
  if (asked.length === 0) return undefined;
  const requirements = (
    module: Named,
  ) => [...(repository.read(module.path) ?? "").matchAll(/^(?:require)?[ \t]+(\S+)[ \t]+(v\S+)/gm)];
  const served = withSiblings(
    asked.map(({ module }) => module),
    modules,
    (module) => requirements(module).map(([, name]) => name),
  );
  const queriesFor = (module: Named) => [
    ...asked.filter((one) => one.module === module).map(({ query }) => query),
    ...served.flatMap(requirements).filter(([, name]) => name === module.name).map(([, , version]) => version),
  ];
  return {
    ignoresGit: true,
    pack: [
      `export GIT_DIR=${PACKAGES}/build; git init -q --bare --template=; mkdir "$GIT_DIR"/info`,
      `echo '* -export-subst -export-ignore -text' > "$GIT_DIR"/info/attributes`,
      ...served.flatMap((module) => serve(module, queriesFor(module), repository)),
    ].join("\n"),
    variables: {
      GOPROXY: `file://${PACKAGES}/proxy,"$(cd / && go env GOPROXY)"`,
      GONOSUMDB: quote(served.map(({ name }) => name).join(",")),
      // A private module would be fetched from its repository, past every proxy.
      GONOPROXY: "none",
    },
    swaps: new Map(),
  };
};

function serve(module: Named, queries: readonly string[], repository: Repository): string[] {
  const folder = under(PACKAGES, `proxy/${escaped(module.name)}/@v`);
  const versionFor = (query: string) => VERSION.test(query) ? query : likelyVersion(module, query, repository);
  const versions = [...new Set(queries.map(versionFor))];
  // A proxy leaves out links, vendored code and the modules nested in this one.
  const nested = [...repository.files].filter((path) => path.endsWith("/go.mod")).map(posix.dirname)
    .filter((other) => other !== module.folder && isWithin(other, module.folder));
  const left = [".git", "vendor", "*/vendor/*/*", ...nested.map((other) => posix.relative(module.folder, other))];
  const pruned = left.map((path) => `-path ${quote(`./${path}`)}`).join(" -o ");
  return [
    `mkdir -p ${folder}; cd ${under(TREE, module.folder)}; rm -f "$GIT_DIR"/index`,
    `find . \\( ${pruned} \\) -prune -o -type f -printf '%P\\0' |`,
    `  git --work-tree=. -c core.compression=0 update-index --add -z --stdin`,
    `printf '%s\\n' ${versions.map(quote).join(" ")} > ${folder}/list`,
    ...versions.flatMap((version) => [
      `cp go.mod ${under(folder, `${escaped(version)}.mod`)}`,
      `git archive -0 --format=zip --prefix=${quote(`${module.name}@${version}/`)} "$(git write-tree)" > ${
        under(folder, `${escaped(version)}.zip`)
      }`,
    ]),
    ...[...new Set([...versions, ...queries])].filter((query) => !query.includes("/")).map((query) =>
      `echo ${quote(JSON.stringify({ Version: versionFor(query) }))} > ${under(folder, `${escaped(query)}.info`)}`
    ),
  ];
}

/** A version that the query and the module's path both allow: the nearest tag, if it will do. */
function likelyVersion({ name }: Named, query: string, { identity: { tag = "" } }: Repository): string {
  if (/^v\d+(?:\.\d+)?$/.test(query)) return `${query}.0.0`.split(".").slice(0, 3).join(".");
  const major = name.match(/[/.](v\d+)$/)?.[1];
  const fits = VERSION.test(tag) && (major ? tag.startsWith(`${major}.`) : /^v[01]\./.test(tag));
  return fits ? tag : `${major ?? "v0"}.0.1`;
}

function escaped(path: string): string {
  return path.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
}
