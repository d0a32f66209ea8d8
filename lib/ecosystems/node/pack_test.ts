import { deepEqual, equal, match, ok } from "node:assert/strict";
import { fence, planReadme } from "../../../tests/support/plan.ts";
import { releaseQuery } from "../../check/install/cache/release.ts";
import { packed } from "../../plan/installs/checkout.ts";

/** How `tool` is packaged, in a repository with a `package.json` in each folder. */
async function packing(packages, files = {}) {
  const manifests = Object.entries(packages).map(([folder, { name, version, scripts = {} }]) => ({
    folder,
    path: folder ? `${folder}/package.json` : "package.json",
    name,
    version,
    scripts: Object.keys(scripts),
  }));
  for (const { folder, path } of manifests) files[path] = JSON.stringify(packages[folder]);
  const { documents, repository } = await planReadme(fence("npm install -g tool"), { manifests, files });
  return packed(documents[0].installs[0], repository).packing;
}

const packScript = async (...given) => (await packing(...given)).pack;

const builds = { scripts: { build: "make" } };
const foldersBefore = (command, script) =>
  [...script.matchAll(new RegExp(`/build/(\\w+); (?:node -e '[^']*'; )?${command}`, "g"))].map(([, folder]) => folder);

Deno.test("the manager that a project declares outranks its lock files", async () => {
  for (
    const [packageManager, file, spec] of [
      [undefined, "pnpm-lock.yaml", "pnpm@latest"],
      ["pnpm@9.1.0+sha512.00", "yarn.lock", "pnpm@9.1.0"],
      [undefined, "yarn.lock", "yarn@1"],
      ["yarn", "yarn.lock", "yarn@1"],
      ["yarn@4.1.0", "pnpm-lock.yaml", "@yarnpkg/cli-dist@4.1.0"],
      ["npm@10.0.0", "yarn.lock", undefined],
    ]
  ) {
    const script = await packScript({ "": { name: "tool", packageManager, ...builds } }, { [file]: "" });
    equal(script.match(/--prefix \S+ '?([^'\s]+)/)?.[1], spec);
  }
});

Deno.test("a sibling that only the build needs is built first, and not packed", async () => {
  const script = await packScript({
    cli: { name: "tool", ...builds, dependencies: { core: "*", ui: "*" }, devDependencies: { bundled: "*" } },
    core: { name: "core", ...builds, devDependencies: { ui: "*" } },
    ui: { name: "ui", ...builds, dependencies: { core: "*" } },
    bundled: { name: "bundled", private: true, ...builds },
  });
  deepEqual(foldersBefore("step \\$manager run build", script), ["core", "ui", "bundled", "cli"]);
  deepEqual(foldersBefore("pack;", script), ["core", "ui", "cli"]);
});

Deno.test("a sibling is known under an alias, and a private namesake of a dependency is none", async () => {
  const script = await packScript({
    cli: { name: "tool", dependencies: { short: "workspace:@acme/core@*", react: "^19.0.0" } },
    core: { name: "@acme/core" },
    example: { name: "react", version: "0.0.0", private: true },
  });
  deepEqual(foldersBefore("pack;", script), ["core", "cli"]);
  ok(script.includes(`[["short","acme+core.tgz"]]`));
});

Deno.test("an install that sets its own registry has no release to compare", async () => {
  const queryOf = async (text) => {
    const { documents, repository } = await planReadme(fence(text));
    return releaseQuery(documents[0].installs[0], repository);
  };
  match(await queryOf("export A=1\nnpm install -g tool"), /npm view/);
  for (
    const text of [
      "npm install -g --registry=https://example.com tool",
      "export npm_config_registry=https://example.com\nnpm install -g tool",
      "PIP_INDEX_URL=https://example.com pip install tool",
    ]
  ) equal(await queryOf(text), undefined, text);
});

Deno.test("a private sibling that a reader could not get is a warning, unless it is bundled", async () => {
  const warnings = async (more) =>
    (await packing({
      cli: { name: "tool", dependencies: { core: "workspace:*" }, ...more },
      core: { name: "core", private: true },
    })).warnings;
  match((await warnings({})).join(), /^tool depends on core, which is private/);
  deepEqual(await warnings({ bundleDependencies: ["core"] }), []);
  deepEqual(await warnings({ private: true }), []);
});
