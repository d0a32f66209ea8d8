import { deepEqual } from "node:assert/strict";
import { checkLibrary, CHECKOUT, testRenamedMember } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { verdictsIn } from "./support/results.ts";

const csproj = (more = "") =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework>${more}</PropertyGroup></Project>`;
const CSHARP = {
  "src/Tally/Tally.csproj": csproj(),
  "src/Tally/Counter.cs": "namespace Tally;\npublic class Counter { public int total() => 0; }",
};

testRenamedMember("csharp", CSHARP, (name) => `var counter = new Counter();\nConsole.WriteLine(counter.${name}());`);

Deno.test("dotnet add package takes the checkout from a local feed", async () => {
  const readme = fence("dotnet add package Tally --version 2.0.0") +
    fence("using Tally;\nnew Counter().total();", "cs");
  const { checks } = await checkLibrary(CSHARP, readme, ...CHECKOUT);
  deepEqual(checks.map(({ kind, status }) => [kind, status]), [["library-install", "PASS"], ["example", "PASS"]]);
});

Deno.test("a dotnet tool's renamed flag", async () => {
  const files = {
    "Tally.csproj": csproj(
      "<OutputType>Exe</OutputType><PackAsTool>true</PackAsTool><ToolCommandName>tally</ToolCommandName>",
    ),
    "Program.cs":
      `if (args[0] is "--total" or "--version" or "--help") { System.Console.WriteLine("Usage: tally [--total]"); return 0; }
      System.Console.Error.WriteLine($"Unknown option '{args[0]}'"); return 2;`,
  };
  const readme = fence("dotnet tool install -g Tally") + fence("tally --sum") + fence("tally --total");
  deepEqual(verdictsIn(await checkLibrary(files, readme, ...CHECKOUT)), ["FAIL unknown-flag", "PASS"]);
});
