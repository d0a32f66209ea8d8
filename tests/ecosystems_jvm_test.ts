import { deepEqual } from "node:assert/strict";
import { checkLibrary, CHECKOUT, ONLINE, testRenamedMember } from "./support/libraries.ts";
import { fence } from "./support/plan.ts";
import { findingsIn, verdictsIn } from "./support/results.ts";

const pom = (jarSettings) =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>org.acme</groupId><artifactId>tally</artifactId><version>1</version>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <build><plugins><plugin><artifactId>maven-jar-plugin</artifactId><configuration>${jarSettings}</configuration></plugin></plugins></build></project>`;
const dependency = (coordinates) => {
  const [group, artifact, version] = coordinates.split(":");
  return fence(
    `<dependency>\n<groupId>${group}</groupId>\n<artifactId>${artifact}</artifactId>\n<version>${version}</version>\n</dependency>`,
    "xml",
  );
};
const installsIn = ({ checks }) =>
  checks.filter(({ module }) => module).map(({ status, source }) => `${status} ${source}`);

testRenamedMember(
  "kotlin",
  { "build.gradle.kts": "", "src/main/kotlin/org/acme/Tally.kt": "package org.acme\nclass Tally { fun total() = 0 }" },
  (name) => `val tally = Tally()\nprintln(tally.${name}())`,
  ...ONLINE,
);

Deno.test("a <dependency> block installs the checkout as its jar holds it", async () => {
  const files = {
    "pom.xml": pom("<excludes><exclude>**/LeftOut.class</exclude></excludes>"),
    "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally {}",
    "src/main/java/org/acme/LeftOut.java": "package org.acme; public class LeftOut {}",
  };
  const readme = dependency("org.acme:tally:9.0") +
    ["Tally", "LeftOut"].map((name) => fence(`import org.acme.${name};\nnew ${name}();`, "java")).join("");
  const report = await checkLibrary(files, readme, ...CHECKOUT, ...ONLINE);
  deepEqual(installsIn(report), ["PASS checkout"]);
  deepEqual(verdictsIn(report), ["PASS", "FAIL snippet-error"]);
});

Deno.test("a <dependency> block installs the release, which the snippets then use", async () => {
  const files = {
    "pom.xml": "<project><artifactId>junit</artifactId></project>",
    "src/main/java/org/junit/Assert.java": "not what was released",
  };
  const report = await checkLibrary(
    files,
    dependency("junit:junit:4.13.2") + fence("Assert.assertTrue(true);", "java"),
    ...ONLINE,
  );
  deepEqual([installsIn(report), verdictsIn(report)], [["PASS published"], ["PASS"]]);
});

Deno.test("a Gradle library is compiled against what its script names", async () => {
  const files = {
    "build.gradle": "dependencies {\n  implementation 'junit:junit:4.13.2'\n}",
    "src/main/java/org/acme/Tally.java":
      "package org.acme; public class Tally { public Tally() { org.junit.Assert.assertTrue(true); } }",
  };
  deepEqual(verdictsIn(await checkLibrary(files, fence("new Tally();", "java"), ...ONLINE)), ["PASS"]);
});

const GRADLE_MODULES = {
  "settings.gradle": "rootProject.name = 'tally'\ninclude 'core'",
  "build.gradle":
    "allprojects { apply plugin: 'java-library'; group = 'org.acme'; version = '1' }\ndependencies { api project(':core') }",
  "core/src/main/java/org/acme/Core.java": "package org.acme; public class Core { public int total() { return 0; } }",
  "src/main/java/org/acme/Tally.java": "package org.acme; public class Tally extends Core {}",
};
const callingMember = (name) => `Tally tally = new Tally();\ntally.${name}();`;

Deno.test("Gradle builds a library of several modules", async () => {
  const readme = ["sum", "total"].map((name) => fence(callingMember(name), "java")).join("");
  deepEqual(verdictsIn(await checkLibrary(GRADLE_MODULES, readme, ...ONLINE)), ["FAIL snippet-error", "PASS"]);
});

Deno.test("an implementation line installs what Gradle would publish", async () => {
  const readme = fence("implementation 'org.acme:tally:9.0'", "groovy") + fence(callingMember("total"), "java");
  const report = await checkLibrary(GRADLE_MODULES, readme, ...CHECKOUT, ...ONLINE);
  deepEqual([installsIn(report), verdictsIn(report)], [["PASS checkout"], ["PASS"]]);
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

Deno.test("a jar that the reader downloads is built, for its help and its lines", async () => {
  const files = {
    "pom.xml": pom("<archive><manifest><mainClass>Main</mainClass></manifest></archive>"),
    "src/main/java/Main.java": `public class Main { public static void main(String[] words) {
      if (words[0].equals("--help")) System.out.println("Usage: tally [options] FILE\\n\\n  --total   Add up\\n  --help    Show this");
      else if (!words[0].equals("--total")) { System.err.println("Unknown option: '" + words[0] + "'"); System.exit(2); } } }`,
  };
  const readme = fence("java -jar /path/to/tally-<version>.jar --sum <words>") +
    fence("java -jar tally-0.9-all.jar --total");
  const report = await checkLibrary(files, readme, ...ONLINE);
  deepEqual(findingsIn(report), ["DRIFT README.md:3 unknown-flag"]);
  deepEqual(verdictsIn(report), ["SKIP placeholder", "PASS"]);
});

Deno.test("Gradle is fetched from where the project's wrapper says", async () => {
  const files = {
    "build.gradle": "",
    "gradle/wrapper/gradle-wrapper.properties": "distributionUrl=file\\:///tmp/gradle-1.zip\r\n",
    "site/gradle-1/bin/gradle": "#!/bin/sh\necho Gradle 1",
  };
  const lines = ["rm /usr/local/bin/gradle", "jar cf /tmp/gradle-1.zip -C site gradle-1"];
  const readme = `<!-- kibble: run -->${fence(lines.join("\n"))}${fence("$ gradle --version\nGradle 1", "console")}`;
  const { checks: [{ steps }] } = await checkLibrary(files, readme, "--network", "open");
  deepEqual(steps.at(-1).lines[0].output, "Gradle 1\n");
});
