// These download a compiler or need the .NET image, so scripts/test-slow-ecosystems runs them apart from the suite.
import { deepEqual } from "node:assert/strict";
import { checkLibrary, PHP_PACKAGE, testRenamedMember } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { verdictsIn } from "./support/results.ts";

const ONLINE = ["--network", "install"];
const CHECKOUT = ["--source", "checkout"];
const csproj = (more = "") =>
  `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net10.0</TargetFramework>${more}</PropertyGroup></Project>`;
const CSHARP = {
  "src/Tally/Tally.csproj": csproj(),
  "src/Tally/Counter.cs": "namespace Tally;\npublic class Counter { public int total() => 0; }",
};

testRenamedMember(
  "kotlin",
  { "build.gradle.kts": "", "src/main/kotlin/org/acme/Tally.kt": "package org.acme\nclass Tally { fun total() = 0 }" },
  (name) => `val tally = Tally()\nprintln(tally.${name}())`,
  ...ONLINE,
);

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

Deno.test("a Maven library is used as its jar holds it", async () => {
  const files = {
    "pom.xml":
      `<project><modelVersion>4.0.0</modelVersion><groupId>org.acme</groupId><artifactId>tally</artifactId><version>1</version>
      <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
      <build><plugins><plugin><artifactId>maven-jar-plugin</artifactId>
      <configuration><excludes><exclude>**/LeftOut.class</exclude></excludes></configuration></plugin></plugins></build></project>`,
    "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally {}",
    "src/main/java/org/acme/LeftOut.java": "package org.acme; public class LeftOut {}",
  };
  const readme = ["Tally", "LeftOut"].map((name) => fence(`import org.acme.${name};\nnew ${name}();`, "java")).join("");
  deepEqual(verdictsIn(await checkLibrary(files, readme, ...CHECKOUT, ...ONLINE)), ["PASS", "FAIL snippet-error"]);
});

Deno.test("a Gradle library is compiled against what its script names", async () => {
  const files = {
    "build.gradle": "dependencies {\n  implementation 'junit:junit:4.13.2'\n}",
    "src/main/java/org/acme/Tally.java":
      "package org.acme; public class Tally { public Tally() { org.junit.Assert.assertTrue(true); } }",
  };
  deepEqual(verdictsIn(await checkLibrary(files, fence("new Tally();", "java"), ...ONLINE)), ["PASS"]);
});

Deno.test("Composer is provided, and installs what git would archive", async () => {
  const files = {
    ...PHP_PACKAGE,
    ".gitattributes": "src/LeftOut.php export-ignore\n",
    "src/LeftOut.php": "<?php namespace Acme; class LeftOut {}",
  };
  const readme = fence("composer require acme/tally:^9") +
    ["Tally", "LeftOut"].map((name) => fence(`new Acme\\${name}();`, "php")).join("");
  // Only Debian is asked for anything.
  const report = await checkLibrary(files, readme, ...CHECKOUT, ...ONLINE, "--env", "COMPOSER_DISABLE_NETWORK=1");
  deepEqual(report.checks.map(({ kind, status }) => [kind, status])[0], ["library-install", "PASS"]);
  deepEqual(verdictsIn(report), ["PASS", "FAIL snippet-error"]);
});

Deno.test("a jar's renamed flag", async () => {
  const files = {
    "pom.xml": "<project><artifactId>tally</artifactId></project>",
    "Main.java": `class Main { public static void main(String[] words) {
      if (!words[0].equals("--total")) { System.err.println("Unknown option: '" + words[0] + "'"); System.exit(2); } } }`,
  };
  const lines = [
    "javac Main.java",
    "jar cfe tally-1.0.jar Main Main.class",
    "java -jar tally-1.0.jar --sum",
    "java -jar tally-1.0.jar --total",
  ];
  deepEqual(verdictsIn(await checkLibrary(files, fence(lines.join("\n")))), [
    "PASS",
    "PASS",
    "FAIL unknown-flag",
    "PASS",
  ]);
});
