import { fence } from "../../tests/support/plan.ts";
import { testReferences } from "../../tests/support/references.ts";

const go = (name, folder = "") => ({ toolchain: "go", path: "go.mod", name, folder });
const files = { "index.js": "export {};" };

testReferences("the package's name", { files, manifests: [{ name: "tallier" }] }, {
  finds: [[fence("npm install talier"), "3 the project's package is not talier; perhaps tallier"], [
    fence("import 'talleir/sync';", "js"),
    "3 the project's package is not talleir; perhaps tallier",
  ]],
  leaves: [
    fence("npm install tallier"),
    fence("npm install talliers"),
    fence("npm install tallier\nnpm install talier"),
  ],
});

testReferences("a Go module's major version", {
  files,
  manifests: [go("example.com/tool/v2"), go("example.com/tool/yaml", "yaml")],
}, {
  finds: [[
    fence("go install example.com/tool/cmd/tool@latest"),
    "3 the project's package is not example.com/tool/cmd/tool@latest; perhaps example.com/tool/v2/cmd/tool@latest",
  ]],
  leaves: [
    fence("go get example.com/tool/v2"),
    fence("go get example.com/tool@v1.4.0"),
    fence("go get example.com/tool/yaml"),
  ],
});
