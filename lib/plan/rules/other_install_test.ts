import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("alternative", {
  skips: [
    "## Building\n\n```sh\ngit clone https://github.com/acme/tool\ncd tool\ncargo build\n```\n\nOr, with colour:\n" +
    fence("cargo build --features colour"),
  ],
  runs: [
    "## Tutorial\n" + fence("cargo new demo && cd demo\ncargo build"),
  ],
});
