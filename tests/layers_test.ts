import { deepEqual } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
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
  "drift",
  "check",
  "report",
  "advisor",
  "mcp",
  "dogfood",
  "cli",
];

/** Libraries that stand in for others, each with the one module that may import it. */
const SWAPPABLE = {
  "commander": "lib/cli/usage.ts",
  "yaml": "lib/repo/yaml.ts",
  "modern-tar": "lib/repo/tar.ts",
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
    .map(([, name]) => ({ from, to: name.startsWith(".") ? posix.join(posix.dirname(from), name) : name }))
);

function layerOf(path) {
  const [top, folder, rest] = path.split("/");
  return LAYERS.indexOf(top === "lib" && rest ? folder : top);
}

Deno.test("imports follow the pipeline", () => {
  deepEqual(sources.filter((path) => layerOf(path) < 0), []);
  deepEqual(imports.filter(({ from, to }) => to.startsWith("tests/") || layerOf(to) > layerOf(from)), []);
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
