import assert from "node:assert/strict";
import { readme } from "./checkout_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";

Deno.test("a container goes on to the next document only if all can be undone", async () => {
  const look = ["hostname", "cat data.txt; ls -m; echo $LEFT"];
  const repo = makeRepo({
    "data.txt": "clean\n",
    "name.sh": "#!/bin/sh\necho host-$(hostname | tr 0-9 g-p)\n",
    "README.md": readme([...look, "touch left.txt; export LEFT=over; cd docs"]),
    "docs/a.md": readme([...look, "echo spoilt > data.txt"]),
    "docs/b.md": readme(look),
    // A second replay in the same container would take the name for one that never changes, and so for stale.
    "docs/c.md": readme(["$ ./name.sh", "host-laptop"]),
  });
  const { report, code, stdout } = await runKibble(["--json", "--strict", "--network=none", "--workers=1", repo]);
  assert.equal(code, 0, stdout);
  const printed = (index) => report.checks.slice(0, 3).map(({ steps }) => steps[0].lines[index].output);
  const [first, second, third] = printed(0);
  assert.deepEqual([second === first, third === first], [true, false]);
  assert.deepEqual(printed(1), Array(3).fill("clean\nREADME.md, data.txt, docs, name.sh\n\n"));
  assert.match(report.checks[3].steps[0].lines[0].detail, /differs from run to run/);
});
