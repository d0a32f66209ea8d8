import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { cloneRecipe, discardKept, follow, readme, scriptProject, uniqueName } from "./checkout_support.ts";
import { spawnKibble } from "./support/kibble.ts";
import { makeRepo, writeFiles } from "./support/repo.ts";

Deno.test(
  { name: "--watch checks again what each save affects", sanitizeResources: false, sanitizeOps: false },
  async () => {
    const name = uniqueName();
    const repo = makeRepo({
      ...scriptProject(name),
      "README.md": readme(cloneRecipe(name), [name]),
      "docs/guide.md": readme([name]),
      "data/sub/file": "",
    }, { name });
    const kibble = spawnKibble(["--watch", "--json", "--network", "none", "--report", "junit=report.xml"], {
      cwd: repo,
    });
    const [printed, said] = [follow(kibble.stdout), follow(kibble.stderr)];
    const round = async () => {
      const { checks } = JSON.parse(await printed(/^\}\n/m));
      await said(/watching for changes/);
      return checks.filter(({ doc }) => doc).map(({ doc, status, cached }) => `${doc} ${cached ? "cached" : status}`);
    };
    try {
      assert.deepEqual(await round(), ["README.md PASS", "README.md PASS", "docs/guide.md PASS"]);
      writeFiles(repo, { "docs/.guide.md.swp": "", "docs/guide.md": readme([`${name} | grep growl || exit 4`]) });
      assert.deepEqual(await round(), ["README.md cached", "docs/guide.md FAIL"]);
      writeFiles(repo, scriptProject(name, "growl"));
      assert.deepEqual(await round(), ["README.md PASS", "README.md PASS", "docs/guide.md PASS"]);
      writeFiles(repo, { ".kibble.yml": "bogus: 1\n" });
      assert.match(await printed(/^\}\n/m), /"ERROR"[^]*bogus/);
      rmSync(`${repo}/data`, { recursive: true });
      writeFiles(repo, { data: "" });
      await said(/changed: data\/sub\/file[^]*watching for changes/);
    } finally {
      kibble.kill("SIGINT");
      await kibble.status;
      await discardKept(name);
    }
    assert.equal((await kibble.status).code, 130);
  },
);
