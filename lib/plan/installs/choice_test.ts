import { deepEqual } from "node:assert/strict";
import { fence, planReadme } from "../../../tests/support/plan.ts";
import { firstToProvide } from "./choice.ts";

const plan = await planReadme(fence("tool run"));
const [readme] = plan.documents;
const [guide, other] = [{ ...readme }, { ...readme }];

/** Each install is its page and the programs that it makes, or nothing if it fails. Gives the one chosen, and those tried. */
async function choose(...installs) {
  const tried = [];
  const candidates = installs.map(([document, programs], index) => ({ document, programs, index }));
  const chosen = await firstToProvide(plan, guide, candidates, (one) => (tried.push(one.index), one.programs && one));
  return [chosen?.index, tried];
}

Deno.test("a page's own install comes first, and spares the others", async () => {
  deepEqual(await choose([readme, ["tool"]], [guide, ["tool"]]), [1, [1]]);
});

Deno.test("an install that fails, or lacks the tool, gives way to the next", async () => {
  deepEqual(await choose([readme, ["/build/tool"]], [guide], [guide, ["helper"]]), [0, [1, 2, 0]]);
});

Deno.test("another page's install is tried only when nothing nearer passed, and must provide the tool", async () => {
  deepEqual(await choose([readme, []], [other, ["tool"]]), [0, [0]]);
  deepEqual(await choose([readme], [other, ["tool"]]), [1, [0, 1]]);
  deepEqual(await choose([readme], [other, []]), [undefined, [0, 1]]);
});
