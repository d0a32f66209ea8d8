import { fence, testRule } from "../../../tests/support/plan.ts";

testRule("alternative", {
  skips: [
    "## Install\n" + fence("curl -LO https://github.com/acme/tool/releases/download/v1/tool.tgz\ntar xzf tool.tgz"),
  ],
  runs: [
    "curl -LO https://github.com/other/data/releases/download/v1/data.csv",
    "## Install\n" + fence("VERSION=1"),
  ],
});
