import assert from "node:assert/strict";
import type { Repository, Scope } from "../repo/repository.ts";
import { Scratch } from "../repo/testing.ts";
import { selectDocuments } from "./select.ts";

function select(tree: string | Record<string, string>, scopes: Scope[] = [{ path: "" }], examples = {}) {
  const texts = typeof tree === "string"
    ? Object.fromEntries(tree.trim().split(/\s+/).map((path) => [path, ""]))
    : tree;
  const paths = Object.keys(texts);
  const repository = {
    name: "tally",
    files: new Set(paths),
    manifests: paths.filter((path) => path.endsWith("/go.mod")).map((path) => ({ folder: path.slice(0, -7) })),
    config: { examples: { docs: [], skipDocs: [], ...examples } },
    read: (path: string) => texts[path],
  } as unknown as Repository;
  return selectDocuments({ repository, scopes }).selections
    .map(({ path, selected, upToLine }) => selected ? `${path}${upToLine ? `:${upToLine}` : ""}` : `(${path})`);
}

Deno.test("the README, guides, docs and packages are read, in that order", () => {
  const wanted =
    "Readme.rst GETTING_STARTED.md docs/a.adoc docs/commands/history.md docs/commands/release.md docs/how/b.mdx cli/README.md packages/a/README.md";
  const others =
    `README.zh-CN.md CONTRIBUTING.md CHANGELOG.md SECURITY.md CODE_OF_CONDUCT.md AGENTS.md NOTES.md LICENSE.md
    docs/changelog.rst docs/development/setup.md docs/adr/0001-x.md docs/blog/hi.md docs/v1.2/a.md docs/ja/a.md docs/_part.md
    docs/releasing.md docs/logo.png cli/go.mod src/README.md testdata/x/go.mod testdata/x/README.md examples/y/go.mod examples/y/README.md`;
  assert.deepEqual(select(`${others} ${wanted}`), wanted.split(" "));
});

Deno.test("a README in .github counts when the root has none", () => {
  assert.deepEqual(select(".github/README.md"), [".github/README.md"]);
  assert.deepEqual(select(".github/README.md README"), ["README"]);
});

Deno.test("a site's settings name its pages", () => {
  const tree = {
    "mkdocs.yml": "docs_dir: pages",
    "pages/a.md": "",
    "web/docusaurus.config.js": "",
    "web/docs/b.md": "",
    "web/versioned_docs/b.md": "",
  };
  assert.deepEqual(select(tree), ["pages/a.md", "web/docs/b.md"]);
});

Deno.test("scopes select, and bring what they name", () => {
  const tree = "README.md CONTRIBUTING.md examples/x/README.md examples/x/docs/a.md";
  assert.deepEqual(select(tree, [{ path: "CONTRIBUTING.md", line: 4 }]), ["(README.md)", "CONTRIBUTING.md:4"]);
  assert.deepEqual(select(tree, [{ path: "examples/x" }]), [
    "(README.md)",
    "examples/x/README.md",
    "examples/x/docs/a.md",
  ]);
});

Deno.test("docs adds and skipDocs drops files, folders and globs", () => {
  const tree = "README.md walk.md more/a.md x/b.md docs/wip/a.md docs/old-a.md docs/c.md";
  const examples = { docs: ["./walk.md", "more/", "x/*.md"], skipDocs: ["docs/wip", "**/old-*.md"] };
  assert.deepEqual(select(tree, undefined, examples), ["README.md", "docs/c.md", "walk.md", "more/a.md", "x/b.md"]);
});

Deno.test("what another page includes is not run twice", () => {
  const tree = {
    "README.rst": "",
    "docs/index.rst": ".. include:: ../README.rst\n",
    "docs/a.rst": ".. include:: b.rst\n",
    "docs/b.rst": "",
  };
  assert.deepEqual(select(tree), ["README.rst", "docs/a.rst"]);
  assert.deepEqual(select(tree, [{ path: "" }, { path: "docs/b.rst" }]), ["README.rst", "docs/a.rst", "docs/b.rst"]);
});

Deno.test("each refusal has its reason", () => {
  const many = Array.from({ length: 2001 }, (_, index) => `docs/p${index}.md`).join(" ");
  assert.throws(() => select("main.go"), { reason: "no-documents" });
  assert.throws(() => select("main.go", [{ path: "main.go" }]), { reason: "bad-path" });
  assert.throws(() => select("README.md", undefined, { docs: ["gone.md"] }), { reason: "bad-config" });
  assert.throws(() => select(many), { reason: "too-large" });
});

Deno.test("a page is not left out for a name that only looks like a translation's or an aside's", () => {
  const tree = "README.md docs/internals.rst docs/try_it.md docs/tutorial/blog.rst docs/use.md docs/user_id.md";
  assert.deepEqual(select(`${tree} docs/use_it.md docs/use.de.md`), tree.split(" "));
});

Deno.test("a page that the navigation lists is read, unless its title says that it is no manual", () => {
  const pages = {
    "docs/history.md": "# Undoing a change",
    "docs/changes.md": "# Changelog",
    "docs/dev.md": "# Devices",
  };
  const menus = {
    "mkdocs.yml": "nav:\n  - Undo: history.md\n  - changes.md\n",
    "docs/SUMMARY.md": "- [Undo](history.md)\n- [News](changes.md)",
    "docs/index.rst": ".. toctree::\n   :maxdepth: 1\n\n   Undo <history>\n   changes\n",
    "sidebars.js": "export default { docs: ['history', 'changes'] };",
  };
  for (const [menu, text] of Object.entries(menus)) {
    assert.deepEqual(select({ ...pages, [menu]: text }).filter((path) => path !== menu), ["docs/history.md"]);
  }
});

Deno.test("a glob that would take minutes to match is refused", () => {
  for (const glob of ["*a".repeat(14), "{a,b}".repeat(22), "{1..99999999}"]) {
    assert.throws(() => select("README.md", undefined, { skipDocs: [glob] }), { reason: "bad-config" });
  }
});

Deno.test("a page and a link to it are read once, and copies each by themselves", async () => {
  using scratch = new Scratch({ "README.md": "# A", "docs/copy.md": "# A", "docs/use.md": "# B" });
  Deno.symlinkSync("../README.md", scratch.at("docs/index.md"));
  Deno.symlinkSync("use.md", scratch.at("docs/alias.md"));
  const read = async (path) =>
    selectDocuments({ repository: await scratch.open(), scopes: [{ path }] }).selections
      .filter(({ selected }) => selected).map(({ path }) => path);
  assert.deepEqual(await read(""), ["README.md", "docs/copy.md", "docs/use.md"]);
  assert.deepEqual(await read("docs"), ["docs/copy.md", "docs/index.md", "docs/use.md"]);
});

Deno.test("a site of an unknown generator is read only where there is no docs tree", () => {
  assert.deepEqual(select("README.md website/src/install.md"), ["README.md", "website/src/install.md"]);
  assert.deepEqual(select("README.md docs/a.md website/src/install.md"), ["README.md", "docs/a.md"]);
});
