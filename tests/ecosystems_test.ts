// In each ecosystem, a member renamed in the code alone fails on its line, and renamed in the docs too it passes.
import { deepEqual } from "node:assert/strict";
import { checkLibrary, CHECKOUT, GEM, ONLINE, PHP_PACKAGE, testRenamedMember } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

/** The project's files, where the member is `total`, and a snippet whose second line calls it by some name. */
const PROJECTS = {
  c: [
    {
      "include/tally.h": "int total(const char *path);\n",
      "src/count.c": '#include <stdio.h>\nint total(const char *path) { return !fopen(path, "r"); }\n',
      "examples/counts.txt": "1\n",
    },
    (name) => `#include "tally.h"\nint main(void) { return ${name}("counts.txt"); }`,
  ],
  cpp: [
    {
      "include/tally/tally.hpp": "namespace tally { int total(); }\n",
      "include/tally/tally.cpp": '#include "../../count.h"\nnamespace tally { int total() { return count(); } }\n',
      "count.h": 'extern "C" int count(void);\n',
      "count.c": "int count(void) { int class = 0; return class; }\n",
    },
    // The program would go on in another block.
    (name) => `#include <tally/tally.hpp>\nint main() { tally::${name}();\n  tally::total();`,
  ],
  java: [
    {
      "pom.xml": "<project><artifactId>tally</artifactId></project>",
      "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally { public int total() { return 0; } }",
    },
    (name) =>
      `import org.acme.Tally;\npublic class Demo { public static void main(String[] a) { Tally t = new Tally(); t.${name}(); } }`,
  ],
  rust: [
    {
      "Cargo.toml": '[package]\nname = "tally"\nversion = "1.0.0"\nedition = "2021"\n',
      "src/lib.rs": "pub fn total() -> u8 { 0 }",
    },
    (name) => `let none = 0;\nassert_eq!(tally::${name}(), none);`,
  ],
};

Deno.test("an indented Rust program is run, and not only compiled", async () => {
  const readme = fence("    fn main() {\n        assert_eq!(tally::total(), 1);\n    }", "rust");
  deepEqual(verdictsIn(await checkLibrary(PROJECTS.rust[0], readme)), ["FAIL snippet-error"]);
});

Deno.test("wrapped statements are tried after the block that declares what they lack", async () => {
  const blocks = [
    "struct Pair(u8);",
    "let pair = Pair(tally::total());",
    "assert_eq!(pair.0, tally::total());",
    "tally::total(other);",
  ];
  const report = await checkLibrary(PROJECTS.rust[0], blocks.map((code) => fence(code, "rust")).join(""));
  deepEqual(verdictsIn(report), ["SKIP fragment", "PASS", "PASS", "SKIP fragment"]);
});

for (const [language, [files, snippet]] of Object.entries(PROJECTS)) testRenamedMember(language, files, snippet);

Deno.test("a ruby library: a renamed member, results, sessions and fragments", async () => {
  const blocks = [
    ['require "tally"\nputs Tally.sum', "FAIL snippet-error"],
    ['require "tally"\nputs Tally.total', "PASS"],
    ["Tally.total # => 0\nTally.parts\n# => [:a,\n#     { b: 1.33 }]\nTally.total # => the sum", "DRIFT stale-output"],
    ["Tally.parts[1][:b] # => 1.33\nTally.parts\n  .first # => :a\n[1].map do |n|\n  n # => 7\nend", "PASS"],
    [">> Tally.total\n=> 0\n>> Tally.total / 0\nZeroDivisionError: divided by 0\n>> Tally.total + 1\n=> 1", "PASS"],
    ["irb(main):001:0> Tally.total\n=> 5", "DRIFT stale-output"],
    ['Tally.total.to_s + [*"a".."z"].sample(12).join # => "0abcdefghijkl"', "PASS"],
    ["count: Tally.total,\nname: 'a'", "SKIP fragment"],
    ["when :all\n  Tally.total", "SKIP fragment"],
    ["Tally.total.should == 0", "SKIP fragment"],
    ['text = "only data"', "SKIP fragment"],
    ["@shop.add(Tally.total)", "SKIP fragment"],
    ['require "tally"\nputs Tally.total)', "FAIL snippet-error"],
  ];
  const report = await checkLibrary(GEM, blocks.map(([code]) => fence(code, "ruby")).join(""));
  deepEqual(verdictsIn(report), blocks.map(([, verdict]) => verdict));
  deepEqual(findingsIn(report).slice(0, 2), ["FAIL README.md:4 snippet-error", "DRIFT README.md:16 stale-output"]);
});

Deno.test("a Gemfile line installs the gem as it would be published", async () => {
  const readme = fence('gem "tally", "~> 9.0"', "ruby") + fence('require "tally"\nTally.total # => 0', "ruby") +
    fence('require "tally/left_out"', "ruby");
  const report = await checkLibrary({ ...GEM, "lib/tally/left_out.rb": "" }, readme, "--source", "checkout");
  deepEqual(report.checks.map(({ kind, status }) => [kind, status])[0], ["library-install", "PASS"]);
  deepEqual(verdictsIn(report), ["PASS", "FAIL snippet-error"]);
});

Deno.test("a php library: a renamed member, earlier snippets and fragments", async () => {
  const blocks = [
    ["$old = new Acme\\Tally();\necho $old->sum();", "FAIL snippet-error"],
    ["use Acme\\Tally;\n$tally = new Tally();\necho $tally->total();", "PASS"],
    ["echo $tally->total() + (new Tally())->total();", "PASS"],
    ["use Acme\\Tally;\n\n  final public function count(Tally $tally) {}", "SKIP fragment"],
    ["  Acme\\Tally::class => ['all' => true],", "SKIP fragment"],
    ["class Mine extends Acme\\Tally implements Countable {}", "SKIP fragment"],
    ["// a LimitException, as no limit is set\nthrow new Acme\\LimitException();", "PASS"],
    ["$this->add(new Acme\\Tally());", "SKIP fragment"],
    ["echo strlen(Acme\\Tally::class));", "FAIL snippet-error"],
  ];
  const report = await checkLibrary(PHP_PACKAGE, blocks.map(([code]) => fence(code, "php")).join(""));
  deepEqual(verdictsIn(report), blocks.map(([, verdict]) => verdict));
  deepEqual(findingsIn(report)[0], "FAIL README.md:4 snippet-error");
});

Deno.test("Composer is provided, and installs what git would archive", async () => {
  const files = {
    ...PHP_PACKAGE,
    ".gitattributes": "src/LeftOut.php export-ignore\n",
    "src/LeftOut.php": "<?php namespace Acme; class LeftOut {}",
  };
  const readme = fence("composer require acme/tally:^9") +
    ["Tally", "LeftOut"].map((name) => fence(`new Acme\\${name}();`, "php")).join("");
  // Only Debian is asked for anything.
  const report = await checkLibrary(files, readme, ...CHECKOUT, ...ONLINE, "--env", "COMPOSER_DISABLE_NETWORK=1");
  deepEqual(report.checks.map(({ kind, status }) => [kind, status])[0], ["library-install", "PASS"]);
  deepEqual(verdictsIn(report), ["PASS", "FAIL snippet-error"]);
});

Deno.test("C and C++ statements go in a program, and only a name of the project's can fail them", async () => {
  const files = {
    "include/tally.h": "int tally_total(void);\n",
    "include/tally.c": "int tally_total(void) { return 0; }\n",
    "include/tally_more.h": "int tally_more(void);\n",
    "count/more.hpp": "namespace count { inline int more() { return 1; } }\n",
    "count/count.hpp": "namespace count { struct Box { int total() { return 0; } }; }\n",
  };
  const readme = [
    ...["total", "sum", "more"].map((name) => fence(`int all = tally_${name}();\nprintf("%d", all);`, "c")),
    fence("int all = tally_total();\nshow(all);", "c"),
    fence("int tally_total(void);", "c"),
    ...["total", "sum"].map((name) => fence(`count::Box box;\nstd::cout << box.${name}();`, "cpp")),
    fence('#include "count/more.hpp"\nint more = count::more();', "cpp"),
    fence("int twice = 2 * count::more();", "cpp"),
  ];
  deepEqual(verdictsIn(await checkLibrary(files, readme.join(""))), [
    "PASS",
    "FAIL snippet-error",
    ...Array(3).fill("SKIP fragment"),
    "PASS",
    "FAIL snippet-error",
    "PASS",
    "PASS",
  ]);
});

Deno.test("a program that only lacks its arguments passes on its help, and one that fails anyway does not", async () => {
  const header = `#include <stdio.h>
    static int tally_parse(int count) { if (count != 0) puts("Usage: tally FILE"); return count > 1 ? 0 : 2; }`;
  const program = (result) => fence(`#include "tally.h"\nint main(int count, char **words) { return ${result}; }`, "c");
  const report = await checkLibrary(
    { "tally.h": header },
    program("tally_parse(count)") + program("count > 1 ? tally_parse(count) : 1"),
  );
  deepEqual(verdictsIn(report), ["PASS", "FAIL snippet-error"]);
});
