import { posix } from "node:path";
import { operands } from "../../shell/operands.ts";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { kotlin } from "./kotlin.ts";
import { addsAs, fetches } from "./install.ts";
import { java } from "./language.ts";

const gradle = async () => (await import("./manifest.ts")).gradleBuild;

export const jvm: Ecosystem = {
  toolchain: "jvm",
  image: (requires = "") => `${OFFICIAL}/maven:3-eclipse-temurin-${Number(requires) > 21 ? 25 : 21}`,
  programs: /^(?:java|javac|jar|mvn|gradle|\.\/(?:mvnw|gradlew))$/,
  fetches,
  addsAs,
  builds(call) {
    if (!/^(?:mvnw?|gradlew?)$/.test(posix.basename(call.program)) || operands(call).includes("test")) return undefined;
    return operands(call).some((goal) => /^(?:package|install|compile|build|assemble|jar|installDist)$/.test(goal))
      ? "build"
      : undefined;
  },
  manifests: {
    "pom.xml": async () => (await import("./manifest.ts")).pomXml,
    "build.gradle": gradle,
    "build.gradle.kts": gradle,
  },
  languages: [java, kotlin],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  // As in `target/tally-1.2-all.jar` or `tally-*.jar`.
  programIn: (word) =>
    posix.basename(word).slice(-200).match(
      /^(.+?)(?:-(?:v?\d|[*$<{%@]|(?:all|standalone|jar-with|VERSION|version|[xX])\b).*|\*)?\.jar$/,
    )?.[1],
  roles: {
    launcher: /java(?: -[DX]\S+)* -jar/,
    known: /javac?|mvn|gradle/,
    taskRunner: /mvn|gradlew?/,
  },
};
