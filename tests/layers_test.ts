import { deepEqual } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { ECOSYSTEMS } from "../lib/ecosystems/mod.ts";
import { ROOT } from "./support/kibble.ts";

/** A folder may import those before it, and no others. */
const LAYERS = [
  "runtimes",
  "lib",
  "repo",
  "docs",
  "shell",
  "plan",
  "session",
  "secrets",
  "judge",
  "baseline",
  "drift",
  "references",
  "machine",
  "services",
  "check",
  "history",
  "fix",
  "report",
  "advisor",
  "mcp",
  "dogfood",
  "cli",
];

/** Libraries that stand in for others, each with the one module that may import it. */
const SWAPPABLE = {
  "commander": "lib/cli/usage.ts",
  "yaml": "lib/repo/config/yaml.ts",
  "modern-tar": "lib/repo/archive/tar.ts",
  "cli-table3": "lib/report/table.ts",
};

const sources = ["lib", "runtimes"]
  .flatMap((top) => readdirSync(`${ROOT}/${top}`, { recursive: true }).map((path) => `${top}/${path}`))
  .filter((path) => /(?<!_test)\.ts$/.test(path) && !/\/(?:testing|testdata)[/.]/.test(path));
const imports = sources.flatMap((from) =>
  [
    ...readFileSync(`${ROOT}/${from}`, "utf8").matchAll(
      /(?:^import |^(?:import|export|\}) .*?from |\bimport\()"([^"]+)"/gm,
    ),
  ]
    .map(([text, name]) => ({
      from,
      to: name.startsWith(".") ? posix.join(posix.dirname(from), name) : name,
      atLoad: !/^import(?: type |\()/.test(text),
    }))
);

const isEcosystem = (path) => path.startsWith("lib/ecosystems/");

function layerOf(path) {
  const [top, folder, rest] = path.split("/");
  return LAYERS.indexOf(top === "lib" && rest ? folder : top);
}

Deno.test("imports follow the pipeline", () => {
  deepEqual(sources.filter((path) => layerOf(path) < 0 && !isEcosystem(path)), []);
  // Every layer asks the ecosystems, which use the layers that only read and judge.
  const reach = (from) => isEcosystem(from) ? LAYERS.indexOf("drift") : layerOf(from);
  deepEqual(imports.filter(({ from, to }) => to.startsWith("tests/") || layerOf(to) > reach(from)), []);
});

Deno.test("only the list and an ecosystem's own folder import from that folder", () => {
  const folderOf = (path) => path.match(/^lib\/ecosystems\/(?!guest)(\w+)\//)?.[1];
  const intruders = imports.filter(({ from, to }) =>
    folderOf(to) && folderOf(to) !== folderOf(from) && from !== "lib/ecosystems/mod.ts"
  );
  deepEqual(intruders, []);
});

/** A block's label may be spelt like an ecosystem. */
const NAMES_LABELS = /^lib\/docs\//;

Deno.test("no source outside an ecosystem's folder names it, or its kinds of install", () => {
  const names = ECOSYSTEMS.flatMap(({ toolchain, installKinds = [] }) => [toolchain, ...installKinds])
    .filter((name) => name !== "base");
  const outside = sources.filter((path) =>
    !/^runtimes\/|^lib\/ecosystems\/\w+\/|^lib\/dogfood\//.test(path) && !NAMES_LABELS.test(path)
  );
  const named = outside.flatMap((path) =>
    names.filter((name) => readFileSync(`${ROOT}/${path}`, "utf8").includes(`"${name}"`)).map((name) => [path, name])
  );
  deepEqual(named, []);
});

Deno.test("no file needs itself to have loaded", () => {
  const needs = Map.groupBy(imports.filter(({ atLoad }) => atLoad), ({ from }) => from);
  const done = new Set();
  const cycles = [];
  function visit(path, trail) {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!done.has(path)) { for (const { to } of needs.get(path) ?? []) visit(to, [...trail, path]); }
    done.add(path);
  }
  for (const path of sources) visit(path, []);
  deepEqual(cycles, []);
});

Deno.test("no folder holds more than about 20 source files", () => {
  const sizes = [...Map.groupBy(sources, (path) => posix.dirname(path))].map((
    [folder, files],
  ) => [folder, files.length]);
  deepEqual(sizes.filter(([, size]) => size > 22), []);
});

Deno.test("a swappable library has one importer", () => {
  for (const [name, importer] of Object.entries(SWAPPABLE)) {
    deepEqual([...new Set(imports.filter(({ to }) => to === name).map(({ from }) => from))], [importer]);
  }
});

Deno.test("every source file is imported", () => {
  const used = new Set([...imports.map(({ to }) => to), "lib/cli/mod.ts"]);
  deepEqual(sources.filter((path) => !used.has(path)), []);
});
