import { equal } from "node:assert/strict";
import * as fc from "fast-check";
import { merged, patched } from "./merge_file.ts";

const APP = "import os\ndef make():\n    app = 1\n    return app\n";

Deno.test("a definition replaces its namesake, and anything else is added", () => {
  equal(merged(APP, "@tag\ndef make():\n    pass\n"), "import os\n@tag\ndef make():\n    pass\n");
  equal(merged(APP, "import os\nprint(make())\n"), `${APP}print(make())\n`);
});

Deno.test("code after an elision goes before the ending that both share, or nowhere", () => {
  const shown = "def make():\n    app = ...\n    # existing code omitted\n    wire(app)\n    return app\n";
  equal(merged(APP, shown.replace("    app = ...\n", "")), APP.replace("    return", "    wire(app)\n    return"));
  equal(merged(APP, shown), APP.replace("    return", "    wire(app)\n    return"));
  equal(merged(APP, "def make():\n    ...\n    wire(app)\n"), undefined);
});

Deno.test("a diff applies only where its old lines stand exactly once", () => {
  equal(patched(APP, " def make():\n-    app = 1\n+    app = 2\n"), APP.replace("1", "2"));
  equal(patched(APP, "-    app = 3\n+    app = 2\n"), undefined);
  equal(patched("a\nb\na\n", "-a\n+c\n"), undefined);
});

Deno.test("property: a diff of one line changes that line alone", () =>
  fc.assert(
    fc.property(fc.uniqueArray(fc.stringMatching(/^[a-z$&]{1,5}$/), { minLength: 1 }), fc.nat(), (rows, n) => {
      const at = n % rows.length;
      equal(patched(`${rows.join("\n")}\n`, `-${rows[at]}\n+$&\n`), `${rows.with(at, "$&").join("\n")}\n`);
    }),
    { seed: 20, numRuns: 300 },
  ));
