import assert from "node:assert/strict";
import { expectVerdicts, PYTHON_TALLY } from "./snippets_support.ts";
import { runKibble } from "./support/kibble.ts";
import { makeRepo } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

Deno.test("Python snippets and sessions", async () => {
  const { lines, findings } = await expectVerdicts(PYTHON_TALLY, [
    ["PASS", "python", 'from tally import Counter, total\nc = Counter()\nprint("made")\nc.add("a")'],
    ["PASS", "pycon", '>>> c.add("b")\n2\n>>> c.seen\n["a", "b"]\n>>> c\n<tally.Counter object at 0x10aa33f0>'],
    ["DRIFT stale-output", "", '>>> total([1])\n1\n>>> c.add("c")@\n4'],
    ["PASS", "python", 'c.add("a")'],
    ["PASS", "pycon", ">>> total(1)\nTraceback (most recent call last):\nTypeError: in other words"],
    ["PASS", "python", "total(None)  # raises TypeError"],
    ["PASS", "python", "import asyncio\nawait asyncio.sleep(0)\nprint(total([2, 3]))"],
    ["", "", "5", "It prints:"],
    ["FAIL snippet-error", "python", "import os\nfrom tally import totals@"],
    ["SKIP depends-on-failed", "python", "totals([1])"],
    ["FAIL snippet-error", "python", "import tally\n\ntally.total([1], begin=2)@", "It can be used to add:"],
    ["FAIL snippet-error", "python", "Counter().reset()@"],
    ["FAIL snippet-error", "python", 'import tally\ntally.total(["a"])@'],
    ["FAIL snippet-error", "python", "import tally\nprint tally.total([1])@"],
    ["SKIP fragment", "python", "import tally\ntally.old_total([1])", "Before:"],
    ["SKIP fragment", "python", "total(my_numbers)"],
    ["PASS", "python", 'total([datetime(2020, 1, 1).day, len(Path("a").name)])\nlogging.handlers.MemoryHandler(1)'],
    ["PASS", "python", "total([datetime.timedelta(1).days])"],
    ["SKIP fragment", "python", "import tally\ntally.total(numbers: list, start: int = 0) -> int"],
    ["SKIP fragment", "python", "import tally\nfor n in [tally.total([1])]:\n    # do something"],
    ["SKIP other-platform", "python", "from tally import on_windows\non_windows()"],
    ["GAP unfilled-string", "python", 'for n in [total([1])]:\n    print("it is {n}")@'],
    ["PASS", "python", 'n = total([1])\nprint("it is {m}")'],
    ["FAIL snippet-error", "python", "def show(node):\n    if node == 'circle and node:@\n        return 1"],
    ["SKIP fragment", "python", "total([\n    # your numbers\n][0])"],
    ["SKIP placeholder", "python", 'total([int("counterName")])'],
    ["SUSPECT snippet-error", "python", 'import tally\ntally.plugin("tables")@'],
    ["SUSPECT snippet-error", "python", "import tally\ntally.validate({})@"],
    ["SUSPECT snippet-error", "python", "from tally import Counter\nd = Counter()\nd.add(1); d.add(1)@"],
    ["SUSPECT snippet-error", "python", "total([None])@"],
    [
      "PASS",
      "pycon",
      ">>> import datetime, tally\n>>> datetime.date(2000 + tally.total([1]), 1, 1)\ndatetime.date(2015, 1, 1)",
    ],
    ["PASS", "pycon", '>>> str(total([1])) + " # x"\n"""1 # x"""\n>>> "no " + str(total([1]))\nno 1'],
    ["PASS", "pycon", ">>> total\n<function tally.total(numbers)>"],
    ["SKIP fragment", "python", 'OPTIONS = {"start": 1}'],
    ["SKIP missing-tool", "python", "import tally\nimport no_such_plotter"],
    ["SKIP reader-input", "python", 'total(open("numbers.txt"))'],
    ["GAP missing-file", "python", 'total(open("PyProject.toml"))@'],
    ["PASS", "pycon", ">>> total([1, 2])\n3\n>>> total(yours)\n9"],
    ["SKIP interactive", "python", "total(input())"],
    ["SKIP long-running", "python", "import time\nwhile True:\n    time.sleep(total([1]))"],
    ["PASS", "python", 'c.add("z")'],
    ["PASS", "sh", "export START=7"],
    ["PASS", "pycon", '>>> import os, tally\n>>> tally.total([], int(os.environ["START"]))\n7'],
    ["PASS", "python", 'import http.server as h\nh.HTTPServer(("", 8123), h.SimpleHTTPRequestHandler).serve_forever()'],
    ["PASS", "sh", "curl -fsS http://localhost:8123/pyproject.toml"],
    ["", "python", "import tally\nprint(tally.total([4]))", "Save this as `demo.py`:"],
    ["PASS", "sh", "python demo.py"],
    ["SKIP missing-tool", "js", 'console.log("hello")'],
  ]);
  assert.doesNotMatch(lines[1].output, /made|kibble/);
  assert.deepEqual(findings[0].fix, { find: "4", replace: "3", line: findings[0].line + 1, output: true });
  assert.equal(findings[1].fix.replace, "total");
});

Deno.test("Python that never runs is held against the project's real objects", async () => {
  const files = { ...PYTHON_TALLY, "tally/charts.py": "class Chart:\n    pass\n" };
  const body = (text) => `import tally\n\n\ndef use(table_data):\n    ${text.replaceAll("\n", "\n    ")}`;
  const { findings } = await expectVerdicts(files, [
    ["PASS", "python", "from tally import Counter\nc = Counter()"],
    ["GAP unbound-name", "python", "c.add(Chart())@"],
    ["DRIFT unknown-reference", "python", body("return tally.totl([1])@")],
    ["DRIFT unknown-reference", "python", body("return tally.total([1], begin=2)@")],
    ["DRIFT unknown-reference", "python", body("tally.total(\n    [1], 2, 3)").replace("total(", "total(@")],
    ["DRIFT unknown-reference", "python", body("d = tally.Counter()\nd.rewind()@")],
    ["DRIFT unknown-reference", "python", body("d = tally.Counter()\nd.add(1, twice=True)@")],
    ["DRIFT unknown-reference", "python", "import tally\nload_mine()\nfrom tally import grand_total@"],
    ["DRIFT unbound-name", "python", body("for row in table:@\n    print(table_data[row])")],
    ["PASS", "python", body("d = tally.Counter()\nd.note = 1\nreturn d.note, d.seen, d.add(1), tally.charts, helper")],
    ["PASS", "python", body("try:\n    tally.newer()\nexcept AttributeError:\n    tally.total(*table_data, start=1)")],
    ["PASS", "python", "import tally\n\n\ndef use(tally):\n    return tally.anything"],
  ]);
  assert.equal(findings[1].fix.replace, "total");
});

const NODE_TALLY = {
  "package.json": '{"name": "tally", "version": "1.0.0", "type": "module", "exports": "./index.js"}',
  "index.js": `export const settings = { scale: 1 };
export const total = (numbers) => numbers.reduce((sum, number) => sum + number) * settings.scale;
export function strictly() { throw new RangeError("too lax"); }
export class Counter { count = 0; add() { return ++this.count; } }
`,
};

Deno.test("JavaScript and TypeScript snippets", async () => {
  await expectVerdicts(NODE_TALLY, [
    ["PASS", "js", "import { Counter, total } from 'tally';\nconst c = new Counter()\nc.add() // => 1"],
    ["PASS", "js", "await null;\nconsole.log(c.add());\n// => 2\nc; // => a counter"],
    ["PASS", "js", "import { total } from 'tally';\n// or\nconst { total } = require('tally');\ntotal([1]);"],
    ["PASS", "js", "Object.assign(Object.create(null), { n: total([1]) }); // => { n: 1 }"],
    ["PASS", "js", "total([\n  ...[],\n]);\n// → Type error"],
    ["PASS", "js", "const { total } = require('tally');\nconst c = total([1, 2]); // => 3"],
    [
      "PASS",
      "ts",
      "import { total, Numbers } from 'tally';\nenum N { One = 1 }\nconst n: Numbers = [N.One];\ntotal(n);",
    ],
    ["DRIFT stale-output", "js", "total([1]);\ntotal([2, 2]); // => 5@"],
    ["PASS", "js", "import { settings } from 'tally';\nsettings.scale = 10;"],
    ["PASS", "js", "import { total } from 'tally';\nsetTimeout(() => console.log(total([3])), 50);"],
    ["", "", "3", "It prints:"],
    ["FAIL snippet-error", "js", "// Adding up\nimport { sum } from 'tally';@"],
    ["SKIP depends-on-failed", "js", "sum([1]);"],
    ["FAIL snippet-error", "ts", "interface A {\n  a: 1;\n}\nnew Counter().reset();@"],
    ["FAIL snippet-error", "js", "import extra from 'tally/extra';@"],
    ["FAIL snippet-error", "js", "import { total } from 'tally';\ntotal(1, 2);@"],
    ["SUSPECT snippet-error", "js", "import { strictly } from 'tally';\nstrictly();@"],
    ["PASS", "js", "import { Counter } from 'tally';\nnew Counter().add(); // => 1\nnew Counter(yours);"],
    [
      "DRIFT stale-output",
      "js",
      "import { Counter } from 'tally';\nnew Counter().add(); // => 2@\nnew Counter(yours);",
    ],
    ["PASS", "js", "total([1]) + 'a' + require('crypto').createECDH('prime256v1').generateKeys('hex'); // => 'a-key'"],
    ["PASS", "js", "const sample = [total([1]), 2];"],
    ["PASS", "js", "const sample = [total([7])];"],
    ["PASS", "js", "total(sample); // => 3"],
    ["PASS", "js", "total([]); // throws TypeError"],
    ["SKIP fragment", "js", "import { total } from 'tally';\ntotal(numbers[, start])"],
    ["SKIP fragment", "ts", "interface Options { scale: number }"],
    ["SKIP fragment", "js", "module.exports = { scale: 2 };"],
    ["SKIP missing-tool", "js", "document.title = total([1]);"],
    ["SKIP missing-tool", "js", "import plot from 'no-such-plotter';"],
    ["SKIP reader-input", "js", "import numbers from './numbers.js';"],
    ["PASS", "js", "require('http').createServer((_, reply) => reply.end('' + total([1]))).listen(8123);"],
    ["PASS", "js", "const reply = await fetch('http://localhost:8123');\nreply.status; // => 200"],
  ]);
});

Deno.test("Go programs", async () => {
  const program = (body) => `package main\n\nimport "example.com/tally"\n\nfunc main() {\n\t${body}\n}`;
  await expectVerdicts({
    "go.mod": "module example.com/tally\n\ngo 1.19\n",
    "tally.go": "package tally\n\nfunc Total(a, b int) int { return a + b }\n",
  }, [
    ["PASS", "go", program("println(tally.Total(1, 2))")],
    ["", "", "3", "It prints:"],
    ["FAIL snippet-error", "go", program("tally.Sum(1, 2)@")],
    ["FAIL snippet-error", "go", program("tally.Total(1)@")],
    ["SKIP fragment", "go", program("tally.Total(1, yours)")],
    ["GAP unbound-name", "go", program("tally.Total(1, int(math.Sqrt(4)))@")],
    ["PASS", "go", "n := tally.Total(1, 2)\nunused := n\nfmt.Println(n)"],
    ["PASS", "go", 'import (\n\t"os"\n\tt "example.com/tally"\n)\nt.Total(1, 2)'],
    ["FAIL snippet-error", "go", "func both() int {\n\treturn tally.Total(1)@\n}"],
    ["FAIL snippet-error", "go", "// Both.\nn, err := tally.Total(1, 2)@"],
    ["SKIP fragment", "go", "type Box struct{}\n\nfunc (b Box) Sum() int { return tally.Total(b.size(), 1) }"],
    ["SKIP fragment", "go", "log.Info(tally.Total(1, 2))"],
    ["SKIP fragment", "go", "return tally.Total(1, 2)"],
    ["PASS", "go", "func sum() int { return tally.Total(1, 2) }"],
  ]);
});

Deno.test("Rust programs", async () => {
  const program = (body) => `fn main() {\n    ${body}\n}`;
  await expectVerdicts({
    "Cargo.toml": '[package]\nname = "tally"\nversion = "1.0.0"\nedition = "2021"\n',
    "src/lib.rs": "pub fn total(a: i32, b: i32) -> i32 { a + b }\n",
  }, [
    ["PASS", "rust", `# use tally::total;\n${program("assert_eq!(total(1, 2), 3);")}`],
    ["FAIL snippet-error", "rust", `use tally::sum;@\n${program("sum(1, 2);")}`],
    ["FAIL snippet-error", "rust", program("tally::total(1);@")],
    ["FAIL snippet-error", "rust", program("tally::Counter::new();@")],
    ["FAIL snippet-error", "rust", program("assert_eq!(tally::total(1, 2), 4);@")],
    ["SKIP missing-tool", "rust", `use plotter::plot;\n${program("plot(tally::total(1, 2));")}`],
    ["PASS", "rust", "let n = tally::total(1, 2);"],
  ]);
});

Deno.test("Sphinx's hidden set-up runs once, before the snippets that follow it", async () => {
  const directive = (name, ...lines) => `.. ${name}::\n\n${lines.map((line) => `   ${line}\n`).join("")}\n`;
  const page = directive("testsetup", "from tally import Counter", "c = Counter()") +
    directive("doctest", '>>> c.add("a")', "1") + directive("doctest", '>>> c.add("b")', "2") +
    directive("doctest", ">>> c.reset()") + 'Then::\n\n   c.add("c")\n\nOr::\n\n   add(item[, times])\n';
  const { report } = await runKibble([
    "--json",
    "--network",
    "none",
    makeRepo({ ...PYTHON_TALLY, "README.rst": page }),
  ]);
  assert.deepEqual(verdictsIn(report, "README.rst"), ["PASS", "PASS", "FAIL snippet-error", "PASS", "SKIP fragment"]);
});

Deno.test("Java statements", async () => {
  await expectVerdicts({
    "pom.xml": "<project><artifactId>tally</artifactId></project>",
    "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally { public int total() { return 0; } }",
    "extra/src/main/java/org/acme/extra/More.java": "package org.acme.extra; public class More {}",
  }, [
    ["PASS", "java", "List<Tally> all = List.of(new Tally());\nSystem.out.println(all.get(0).total());"],
    ["FAIL snippet-error", "java", "Tally tally = new Tally();\ntally.sum();@"],
    ["SKIP fragment", "java", "Tally tally = load(yours);"],
    ["SKIP fragment", "java", "public class Mine extends Tally {}"],
    ["PASS", "java", "private static int both() {\n  return new Tally().total();\n}"],
    ["FAIL snippet-error", "java", "public int both(Tally tally) {\n  return tally.sum();@\n}"],
  ]);
});

Deno.test("what an object or a module has only at times is not called gone", async () => {
  const optional = "try:\n    from .web import WebCounter\nexcept ImportError:\n    pass\n";
  const files = {
    ...PYTHON_TALLY,
    "tally/__init__.py": `${optional}${PYTHON_TALLY["tally/__init__.py"]}\ndef build():\n    return Counter()\n`,
    "tally/web.py": "import no_such_framework\n",
  };
  await expectVerdicts(files, [
    ["SKIP missing-tool", "python", "from tally import WebCounter"],
    ["PASS", "python", 'from tally import Counter\nc = Counter()\nsetattr(c, "la" + "bel", "a")\nprint(c.label)'],
    ["PASS", "python", "class Mine(Counter):\n    def show(self):\n        return Mine.limit"],
    ["SKIP fragment", "python", "import tally\ntally.build().limit"],
    ["SKIP credentials", "python", 'import tally\nfrom_env = lambda name: None\ntally.total(from_env("NUMBERS"))'],
  ]);
});
