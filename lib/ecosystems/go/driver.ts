import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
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
  provide({ checkout, name = ".", project, installed }) {
    const module = quote(installed ? project : checkout);
    // Building it once here spares each document the time.
    return `export KIBBLE_GO_MODULE=${module}; cd ${module} && go mod download && go build -o /dev/null ${quote(name)}`;
  },
};
