import { posix } from "node:path";
import { operands } from "../../shell/operands.ts";
import { type Ecosystem, OFFICIAL } from "../ecosystem.ts";
import { java } from "./language.ts";

const gradle = async () => (await import("./manifest.ts")).gradleBuild;

export const jvm: Ecosystem = {
  toolchain: "jvm",
  image: (requires = "") => `${OFFICIAL}/maven:3-eclipse-temurin-${Number(requires) > 21 ? 25 : 21}`,
  programs: /^(?:java|javac|jar|mvn|gradle|\.\/(?:mvnw|gradlew))$/,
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
  languages: [java],
  toolkit: async () => (await import("./toolkit.ts")).toolkit,
  roles: {
    known: /javac?|mvn|gradle/,
    taskRunner: /mvn|gradlew?/,
  },
};
