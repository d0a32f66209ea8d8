import { quote } from "../../shell/quote.ts";
import { askKernel, type Driver, type Library, reporting, warning } from "../driver.ts";
import { buildInPlace } from "./build.ts";
import { provideChecker } from "./types.ts";
import TYPES from "./guest/types.cjs" with { type: "text" };
import NODE_KERNEL from "./guest/kernel.cjs" with { type: "text" };
import CLIENT from "../guest/client.sh" with { type: "text" };

/** Node and npx prefer the package that they stand in to an installed one, so the checkout gives up its name. */
const STEP_ASIDE =
  `const fs = require("fs"), { bin, type, ...rest } = JSON.parse(fs.readFileSync("package.json", "utf8"));
fs.writeFileSync("package.json", JSON.stringify({ ...rest, name: rest.name + "-checkout" }, null, 2))`;

function nodeDriver(isTypeScript: boolean): Driver {
  return {
    files: { "client.sh": CLIENT, "kernel.cjs": NODE_KERNEL, "types.cjs": TYPES },
    async command(request) {
      const { compileSnippet } = await import("./compile.ts");
      const result = await compileSnippet(request.code, isTypeScript);
      const earlier = await Promise.all(request.prelude.map((code) => compileSnippet(code, isTypeScript)));
      const prelude = earlier.flatMap((one) => "compiled" in one ? one.compiled : []);
      return "error" in result
        ? `${reporting({ end: "raised", ...result })}; (exit 1)`
        : askKernel(request, "kernel.cjs", ["node"], { ...result, prelude, isTypeScript });
    },
    programs: /^(?:node|npx|tsx|ts-node)$/,
    provide,
  };
}

function provide(library: Library): string {
  const { tree, checkout, name, project, installed, built, wanted } = library;
  if (!name) return "";
  const modules = `${project}/node_modules`;
  const own = quote(`${modules}/${name}`);
  const loads = `node --input-type=module -e ${quote(`await import(${JSON.stringify(name)})`)}`;
  const withoutTools = `(cd ${
    quote(checkout)
  } && cp -p package.json package.json.whole && npm pkg delete devDependencies &&
    npm install --ignore-scripts --no-save --no-package-lock --no-audit; mv package.json.whole package.json)`;
  const places = [`"$(npm root -g)"`, `"$HOME"/.config/yarn/global/node_modules`, `"$PNPM_HOME"/global/*/node_modules`];
  return [
    `mkdir -p "$(dirname ${own})"`,
    installed ? "" : `for root in ${places.join(" ")}; do
      [ -e ${own} ] || [ ! -e "$root"/${quote(name)} ] || ln -s "$root"/${quote(name)} ${own}; done`,
    `if [ -e ${own} ]; then`,
    built ? ":" : `[ ${own} -ef ${quote(checkout)} ] || { cd ${quote(checkout)} && node -e ${quote(STEP_ASIDE)}; }`,
    `else ln -s ${quote(checkout)} ${own}`,
    wanted
      // Most of what a checkout installs is for its tests and its build, which a package that is not built can do without.
      ? `cd ${quote(project)} && { ${loads} || { ${withoutTools} && ${loads}; } ||
        { ${buildInPlace(library)}; ${loads}; } ||
        ${warning("The library could not be built, so the snippets that use it are skipped")}; }`
      : "",
    `fi`,
    provideChecker(library, own),
    // As npx would.
    `export PATH="$PATH":${quote(`${modules}/.bin`)}`,
    // Packages are looked for in every folder above the current one.
    `for above in "$(dirname ${quote(tree)})" "$HOME" /; do ln -sT ${quote(modules)} "$above/node_modules"; done`,
  ].join("\n");
}

export const javascript: Driver = nodeDriver(false);
export const typescript: Driver = nodeDriver(true);
