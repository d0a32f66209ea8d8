import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { currentName, installLines } from "./install.ts";
import { language } from "./language.ts";

export const go: Ecosystem = {
  toolchain: "go",
  title: /Go/,
  // The manifest names only a minimum, which the newest release meets.
  image: () => `${OFFICIAL}/golang:1`,
  ...installLines,
  currentName,
  installKinds: ["go-install"],
  manifests: { "go.mod": async () => (await import("./manifest.ts")).goMod },
  languages: [language],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  debianPackages: /^golang/,
  roles: {
    known: /go|gofmt/,
    taskRunner: /go/,
    contributorsTool: /golangci-lint|goreleaser|gofmt/,
    maintainsCheckout: /go generate/,
    makesProject: /go mod/,
    runsFolder: /go (?:run|build|test)/,
    startsApp: /go run/,
    installsToolchain: /gvm/,
  },
};
