import { posix } from "node:path";
import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver, type Library, type Request, warning } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import { gradleDependencies } from "./gradle.ts";
import { asKotlinProgram } from "./kotlin.ts";
import { FAST_BUILD_FLAGS, fetchedVersion, packJvm, withoutVersion } from "./pack.ts";
import { asProgram, isProgram } from "./statements.ts";
import CLASSPATH from "./guest/classpath.gradle" with { type: "text" };
import GRADLE from "./guest/gradle.sh" with { type: "text" };
import JARS from "./guest/jars.sh" with { type: "text" };
import PROVIDE from "./guest/provide.sh" with { type: "text" };
import TRUST from "./guest/Trust.java" with { type: "text" };

/** No official image has it, so it is fetched as any other dependency is. */
const KOTLIN_COMPILER = "org.jetbrains.kotlin:kotlin-compiler:2.4.21";
const CLASSES = '"${KIBBLE_CLASSPATH%%:*}"';

function compileAndRun(request: Request, compiler: string, file: string, source: string, main: string): string {
  const inPackage = [request.code.match(/^package ([\w.]+)/m)?.[1], main].filter(Boolean).join(".");
  const path = `"$program.d/${file}"`;
  const steps = [
    `mkdir "$program.d" && printf '%s\\n' ${quote(source)} > ${path}`,
    // Another module of the repository may not have been built.
    `for package in ${request.ownModules.map((name) => quote(name.replaceAll(".", "/"))).join(" ")}; do
      compgen -G ${CLASSES}/"$package/*.class" > /dev/null || sed -i "1s| import \${package//\\//.}[.][*];||" ${path}
    done`,
    `${compiler}${
      compiler === "javac" ? " -J-XX:TieredStopAtLevel=1" : ""
    } -cp "$KIBBLE_CLASSPATH" -d "$program.d" ${path}`,
    // A later `java Main` line finds the class, as it would after the reader had compiled it.
    `cp -r "$program.d"/* ${CLASSES}`,
    // That includes one with a class path of its own.
    `{ ${main.startsWith("Snippet") ? ":" : `cp "$program.d"/${main}*.class . 2>/dev/null`}; :; }`,
    `printf '#!/bin/sh\\nexec java -XX:TieredStopAtLevel=1 -cp "$0.d:$KIBBLE_CLASSPATH" ${inPackage} "$@"\\n' > "$program" && chmod +x "$program"`,
  ];
  return buildAndRun(request, compiler, steps.join(" && "));
}

function provide(library: Library): string {
  const { repository, tree, checkout, project, scratch, wanted, modules: [module], isPackaged, languages } = library;
  if (!wanted) return "";
  const words = [checkout, project, isPackaged ? "package" : "compile"].map(quote);
  const installed = module ? `${quote(withoutVersion(module))}:${fetchedVersion(module)}` : "''";
  const variables = `KIBBLE_GRADLE_INIT=${quote(CLASSPATH)} KIBBLE_GET_GRADLE=${quote(getGradle(scratch, tree))}`;
  const more = [
    languages.includes("kotlin") ? KOTLIN_COMPILER : "",
    ...gradleDependencies(repository, posix.relative(tree, checkout)),
  ];
  return [
    `${variables} bash -c ${quote(PROVIDE)} provide ${[...words, installed, ...more.map(quote)].join(" ")} ||`,
    warning("The library could not be built, so the snippets that use it are skipped"),
    `export KIBBLE_CLASSPATH=${quote(project)}/classes:$(cat ${quote(project)}/jars) KIBBLE_KOTLINC=${
      quote(project)
    }/kotlinc`,
    'export CLASSPATH=".:$KIBBLE_CLASSPATH"',
  ].join("\n");
}

const java: Driver = {
  files: {},
  command(request) {
    const { code, ownModules } = request;
    const name = isProgram(code)
      ? (code.match(/^public (?:final )?class (\w+)/m) ?? code.match(/^(?:final )?class (\w+)/m))![1]
      : "Snippet";
    return compileAndRun(request, "javac", `${name}.java`, asProgram(code, ownModules), name);
  },
  provide,
};

const kotlin: Driver = {
  files: {},
  command: (request) =>
    compileAndRun(
      request,
      '"$KIBBLE_KOTLINC"',
      "Snippet.kt",
      asKotlinProgram(request.code, request.ownModules),
      "SnippetKt",
    ),
  provide,
};

function getGradle(scratch: string, tree: string): string {
  return `bash -c ${quote(GRADLE)} gradle ${quote(scratch)} ${quote(tree)}`;
}

export const toolkit: Toolkit = {
  drivers: { java, kotlin },
  pack: packJvm,
  buildLine: ({ folder }) => ({ text: `mvn ${FAST_BUILD_FLAGS} package${folder && ` -am -pl ${quote(folder)}`}` }),
  wrapPrograms: (folder, names) => `bash -c ${quote(JARS)} jars ${[folder, ...names].map(quote).join(" ")}`,
  installers: { gradle: getGradle },
  // A daemon would not survive a snapshot, and a short build is over before the JVM's slower compiler pays off.
  environment: ["export GRADLE_OPTS=-Dorg.gradle.daemon=false MAVEN_OPTS=-XX:TieredStopAtLevel=1"],
  trustCertificates: `! type -P javac >/dev/null || (cd /tmp; printf %s ${
    quote(TRUST)
  } > Trust.java; java -XX:TieredStopAtLevel=1 Trust.java "$SSL_CERT_FILE"; rm Trust.java)`,
};
