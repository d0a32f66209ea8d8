// In each ecosystem, a member renamed in the code alone fails on its line, and renamed in the docs too it passes.
import { deepEqual } from "node:assert/strict";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { makeRepo } from "./support/repo.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

/** The project's files, where the member is `total`, and a snippet whose second line calls it by some name. */
const PROJECTS = {
  c: [
    { "include/tally.h": "int total(void);\n", "src/count.c": "int total(void) { return 0; }\n" },
    (name) => `#include "tally.h"\nint main(void) { return ${name}(); }`,
  ],
  cpp: [
    { "include/tally/tally.hpp": "namespace tally { inline int total() { return 0; } }\n" },
    (name) => `#include <tally/tally.hpp>\nint main() { return tally::${name}(); }`,
  ],
  java: [
    {
      "pom.xml": "<project><artifactId>tally</artifactId></project>",
      "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally { public int total() { return 0; } }",
    },
    (name) =>
      `import org.acme.Tally;\npublic class Demo { public static void main(String[] a) { Tally t = new Tally(); t.${name}(); } }`,
  ],
  ruby: [
    { "Gemfile": "gemspec", "tally.gemspec": "", "lib/tally.rb": "module Tally\n  def self.total = 0\nend\n" },
    (name) => `require "tally"\nputs Tally.${name}`,
  ],
  php: [
    {
      "composer.json": JSON.stringify({ name: "acme/tally", autoload: { "psr-4": { "Acme\\": "src" } } }),
      "src/Tally.php": "<?php namespace Acme; class Tally { function total() { return 0; } }",
    },
    (name) => `$tally = new Acme\\Tally();\necho $tally->${name}();`,
  ],
  rust: [
    {
      "Cargo.toml": '[package]\nname = "tally"\nversion = "1.0.0"\nedition = "2021"\n',
      "src/lib.rs": "pub fn total() -> u8 { 0 }",
    },
    (name) => `let none = 0;\nassert_eq!(tally::${name}(), none);`,
  ],
};

for (const [language, [files, snippet]] of Object.entries(PROJECTS)) {
  Deno.test(`a ${language} library`, async () => {
    const readme = fence(snippet("sum"), language) + fence(snippet("total"), language);
    const { report } = await runKibble([
      "--json",
      "--network",
      "none",
      makeRepo({ ...files, "README.md": readme }, { name: "tally" }),
    ]);
    deepEqual([verdictsIn(report), findingsIn(report)], [["FAIL snippet-error", "PASS"], [
      "FAIL README.md:4 snippet-error",
    ]]);
  });
}
