import { deepEqual } from "node:assert/strict";
import type { Report } from "../../lib/judge/result.ts";
import { runKibble } from "./kibble.ts";
import { fence } from "./plan.ts";
import { makeRepo } from "./repo.ts";
import { findingsIn, verdictsIn } from "./results.ts";

type Files = Readonly<Record<string, string>>;

export const ONLINE = ["--network", "install"];
export const CHECKOUT = ["--source", "checkout"];

export const GEM: Files = {
  "Gemfile": "gemspec",
  "tally.gemspec":
    'Gem::Specification.new { |s| s.name = "tally"; s.version = "1.0.0"; s.summary = "Counts"; s.author = "A"; s.files = ["lib/tally.rb"] }',
  "lib/tally.rb": "module Tally\n  def self.total = 0\n  def self.parts = [:a, { b: 4 / 3.0 }]\nend\n",
};

export const PHP_PACKAGE: Files = {
  "composer.json": JSON.stringify({ name: "acme/tally", autoload: { "psr-4": { "Acme\\": "src" } } }),
  "src/LimitException.php": "<?php namespace Acme; class LimitException extends \\Exception {}",
  "src/Tally.php": "<?php namespace Acme; class Tally { function total() { return 0; } }",
};

/** Checks a project called `tally`, with no network unless the flags give it one. */
export async function checkLibrary(files: Files, readme: string, ...flags: string[]): Promise<Report> {
  const network = flags.includes("--network") ? [] : ["--network", "none"];
  const folder = makeRepo({ ...files, "README.md": readme }, { name: "tally" });
  return (await runKibble(["--json", ...network, ...flags, folder])).report;
}

/** The project's member is `total`. The snippet's second line calls it by some name. */
export function testRenamedMember(
  language: string,
  files: Files,
  snippet: (name: string) => string,
  ...flags: string[]
): void {
  Deno.test(`a ${language} library`, async () => {
    const report = await checkLibrary(
      files,
      fence(snippet("sum"), language) + fence(snippet("total"), language),
      ...flags,
    );
    deepEqual(verdictsIn(report), ["FAIL snippet-error", "PASS"]);
    deepEqual(findingsIn(report), ["FAIL README.md:4 snippet-error"]);
  });
}
