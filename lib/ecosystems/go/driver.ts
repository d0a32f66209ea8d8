import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import { isInModules } from "../language.ts";
import { language } from "./language.ts";
import { asProgram } from "./statements.ts";

/** A program is built within the reader's module if the library was added to one, and else within the checkout's. */
export const driver: Driver = {
  files: {},
  command(request) {
    const source = quote(`${request.folder}/snippet.go`);
    const build = [
      `printf '%s\\n' ${quote(asProgram(request.code, request.ownModules))} > ${source}`,
      `cd "\${KIBBLE_GO_MODULE:-.}"`,
      // As `go mod tidy` would, -mod=mod adds what the program imports.
      `case $(go env GOMOD),$(go env GOWORK) in *go.mod,) export GOFLAGS=-mod=mod ;; esac`,
      `go build -o "$program" ${source}`,
    ];
    return buildAndRun(request, "go", build.join("; "));
  },
  provide({ checkout, name = ".", project, installed, snippets }) {
    const module = quote(installed ? project : checkout);
    // `go get` of a module leaves out what only its other packages need, and the snippets have no network.
    const packages = new Set(
      snippets.flatMap(language.imports).filter((path) => installed && isInModules(path, [name])),
    );
    return [
      `export KIBBLE_GO_MODULE=${module}; cd ${module} && go mod download`,
      packages.size > 0 ? `go list -e -deps -mod=mod ${[...packages].map(quote).join(" ")} > /dev/null` : "",
      // Building it once here spares each document the time.
      `go build -o /dev/null ${quote(name)}`,
    ].join("\n");
  },
};
