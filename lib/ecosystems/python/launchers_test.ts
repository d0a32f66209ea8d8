import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../../tests/support/plan.ts";
import { fromCheckout } from "../../plan/installs/checkout.ts";

Deno.test("under --source checkout, uvx and pipx run start the installed build, and fetch any other tool", async () => {
  const runs = {
    "uvx tool run": "tool run",
    "uvx tool@latest run | uvx other": "tool run | uvx other",
    "uvx --from tool tool run": "tool run",
    "pipx run tool run": "tool run",
    "pipx run other tool": "pipx run other tool",
  };
  const manifests = [{ path: "pyproject.toml", toolchain: "python" }];
  const plan = fromCheckout(await planReadme(fence(Object.keys(runs).join("\n")), { manifests }));
  deepEqual(plan.documents[0].steps[0].lines.map(({ run }) => run), Object.values(runs));
});
