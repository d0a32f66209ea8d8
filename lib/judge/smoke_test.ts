import { equal } from "node:assert/strict";
import { judgeSmoke } from "./smoke.ts";

const works = { program: "tool", flag: "--version", code: 0, output: "1.0" };
const crashes = (output) => ({ program: "tool-convert", flag: "--help", code: 1, output });

Deno.test("a second program may lack an optional package, but not a part of the project", () => {
  const lacksPackage = crashes("ModuleNotFoundError: No module named 'jinja2'");
  equal(judgeSmoke([works, lacksPackage]).status, "PASS");
  equal(judgeSmoke([lacksPackage]).status, "FAIL");
  equal(judgeSmoke([works, crashes("ModuleNotFoundError: No module named 'tool.convert'")]).status, "FAIL");
  equal(judgeSmoke([works, crashes("Error: Cannot find module './convert.js'")]).status, "FAIL");
});
