import { quote } from "../../shell/quote.ts";
import type { Toolkit } from "../toolkit.ts";
import { driver } from "./driver.ts";
import { packGo } from "./pack.ts";

export const toolkit: Toolkit = {
  drivers: { go: driver },
  pack: packGo,
  buildLine({ folder, binaries }) {
    const mains = `go list -e -f '{{if eq .Name "main"}}{{.ImportPath}}{{end}}' ./...`;
    const install = `go install $(${mains} | grep -E ${quote(`(^|/)(${binaries.join("|")})(/v[0-9]+)?$`)})`;
    return { text: folder ? `(cd ${quote(folder)} && ${install})` : install };
  },
  releaseQuery(module, repository) {
    const [path, version = "latest"] = module.split("@");
    const own = repository.manifests.filter(({ name }) => name && `${path}/`.startsWith(`${name}/`)).at(-1)?.name;
    // Which part of a package's path is its module is known only for the repository's own.
    const parts = path.split("/");
    const candidates = own ? [own] : parts.slice(1).map((_, cut) => parts.slice(0, parts.length - cut).join("/"));
    return `{ ${candidates.map((name) => `go list -m ${quote(`${name}@${version}`)}`).join(" || ")}; }`;
  },
  newProject: { go: "go mod init example.com/reader" },
  userFolders: ["go/bin"],
  // A reader's Go fetches the toolchain that a module asks for; the image's does not.
  environment: ["export GOTOOLCHAIN=auto"],
  imageRepairs: [`[ -z "$GOPATH" ] || [ -e ~/go ] || ln -s "$GOPATH" ~/go`],
  jobVariables: ["GOMAXPROCS"],
  caches: { users: /^go$/, built: "~/.cache/go-build" },
};
