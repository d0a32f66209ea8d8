import { deepEqual } from "node:assert/strict";
import { fence } from "../../../tests/support/plan.ts";
import { testReferences } from "../../../tests/support/references.ts";
import { languageNamed } from "../../plan/languages/mod.ts";

const js = (code) => fence(code, "js"), python = (code) => fence(code, "python");
const around = {
  manifests: [{}, { toolchain: "python", path: "pyproject.toml" }],
  files: { "tool/__init__.py": "class Table: pass\nclass Row: pass" },
};

testReferences("a name that nothing binds", around, {
  finds: [
    [js("import { readRows } from 'a';\nreadRowsSync();"), "4 nothing defines readRowsSync; perhaps readRows"],
    [js("try { run(); } catch (err) { show(error); }"), "3 nothing defines error; perhaps err"],
    [fence("on((tagToken: Token) => token.name);", "ts"), "3 nothing defines token; perhaps tagToken"],
    [python("def show(user_name):\n    print(f'{name}')"), "4 nothing defines name; perhaps user_name"],
    [
      python("from tool import Row\ndef make():\n    return Table(Row())"),
      "5 it uses Table, which the page never imports",
    ],
    [python("show(rows, wide=true)"), "3 nothing defines true; perhaps True"],
    [python("import json, tool\ndef wait():\n    time.sleep(1)"), "5 it uses time, which the page never imports"],
  ],
  leaves: [
    js("const user = load();\nshow(userId);"),
    js("on((event) => trackEvent());\non((reply, next) => reply.send(nextPage));"),
    js("import { createRequire } from 'module';\nrequire('a');\non((mainWindow) => window.close());"),
    js("const token = 1;") + js("on((tagToken) => token.name);"),
    python("from other import null") + python("show(null)"),
    js("const query = getQuery(event);"),
    python("user = load()\n...\nshow(current_user)"),
    python("def open_table():\n    return open('a')"),
    python("from tool import Table") + python("from tool import Row\nTable(Row())"),
    python("from tool import Row\nTable(Row(yours))"),
    python("from tool import *\nTable()"),
    python("import tool\ntime.sleep(1)"),
    python("import json, tool\ntime.sleep(delay)"),
  ],
});

Deno.test("each way of binding a name is known", async () => {
  for (
    const [language, code] of [
      [
        "python",
        "import a.b as c\nfrom d import (e, f as g)\nh, (i, j) = k = free\nl: int = 1\nprint(c, e, g, h, i, j, k, l, m=1)",
      ],
      [
        "python",
        "def a(b, c=free, *d, **e):\n    for f, g in b:\n        with c as h:\n            [i for i in d if (j := e)], a, f, g, h, j",
      ],
      [
        "js",
        "import a, { b as c } from 'd';\nconst { e, f: [g = free], ...h } = a.i;\nj = { k: c, e, g, h };\nexport { e as l }; j;",
      ],
      ["js", "class A { b(c, { d }) { try { for (const e of free) A(c, d, e); } catch (f) { f; } } }"],
    ]
  ) {
    const uses = await languageNamed(language).namesIn(code);
    const names = (isRead) =>
      new Set(uses.filter(({ role }) => /read|owner|callee/.test(role) === isRead).map(({ name }) => name));
    deepEqual([code, ...names(true).difference(names(false))], [code, "free"]);
  }
});
