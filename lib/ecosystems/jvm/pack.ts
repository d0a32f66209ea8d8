import { quote } from "../../shell/quote.ts";
import { BUILD, COMMIT_COPY, COPY_TREE, type Packer, SPARE } from "../packer.ts";
import { ARTIFACT_FLAG } from "./install.ts";
import PUBLISH from "./guest/publish.gradle" with { type: "text" };

export const FAST_BUILD_FLAGS = "-B -q -Dmaven.test.skip -Dmaven.javadoc.skip -Dgpg.skip";

export function withoutVersion(module: string): string {
  return module.split(":").slice(0, 2).join(":");
}

/** Where Maven keeps the versions of an artifact that it has fetched or built. A shell word. */
function localFolder(module: string): string {
  const [group, artifact] = module.split(":");
  return `"$HOME"/${quote(`.m2/repository/${group.replaceAll(".", "/")}/${artifact}`)}`;
}

/** A shell word for the version that was built here, or else the one asked for, or else the newest that Maven has fetched. */
export function fetchedVersion(module: string): string {
  const built =
    `sed -n 's|.*<version>\\(.*\\)</version>.*|\\1|p' maven-metadata-local.xml 2>/dev/null | tail -n 1 | grep .`;
  const asked = `ls -d ${quote(module.split(":")[2] ?? "RELEASE")} 2>/dev/null`;
  return `"$(cd ${localFolder(module)} && { ${built} || ${asked} || ls -d [0-9]* | sort -V | tail -n 1; })"`;
}

/** The build publishes to the local repository, and the line asks for whatever version that gave. */
export const packJvm: Packer = (requests, { files }) => {
  const word = requests.flatMap(({ call }) => call.args).find(({ value }) => value.startsWith(ARTIFACT_FLAG));
  const build = files.has("pom.xml")
    ? `mvn ${FAST_BUILD_FLAGS} install`
    : ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"].some((name) => files.has(name)) &&
      `printf %s ${quote(PUBLISH)} > ${SPARE}/publish.gradle; gradle -q -I ${SPARE}/publish.gradle publishToMavenLocal`;
  if (!word || !build) return undefined;
  const module = withoutVersion(word.value.slice(ARTIFACT_FLAG.length));
  return {
    pack: [COPY_TREE, COMMIT_COPY, `cd ${BUILD}`, build, `ls ${localFolder(module)} >/dev/null`].join("\n"),
    installers: files.has("pom.xml") ? [] : ["gradle"],
    swaps: new Map([[word, `${quote(`${ARTIFACT_FLAG}${module}:`)}${fetchedVersion(module)}`]]),
  };
};
