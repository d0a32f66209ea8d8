import { deepEqual } from "node:assert/strict";
import { gradleDependencies } from "./gradle.ts";

Deno.test("a Gradle script's dependencies, spelt out or from the catalog", () => {
  const files: Record<string, string> = {
    "core/build.gradle.kts":
      'api("a:plain:1")\nimplementation(libs.by.ref)\ncompileOnly(libs.short)\nimplementation("a:computed:$v")\ntestImplementation("a:test:1")',
    "gradle/libs.versions.toml":
      '[versions]\nv = "2"\n[libraries]\nby-ref = { module = "a:ref", version.ref = "v" }\nshort = "a:short:3"\nunused = "a:unused:4"',
  };
  deepEqual(gradleDependencies({ read: (path) => files[path] }, "core"), ["a:plain:1", "a:ref:2", "a:short:3"]);
});
