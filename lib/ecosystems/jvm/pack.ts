import { quote } from "../../shell/quote.ts";
import { BUILD, COMMIT_COPY, COPY_TREE, type Packer, SPARE } from "../packer.ts";
import { ARTIFACT_FLAG } from "./install.ts";
import PUBLISH from "./guest/publish.gradle" with { type: "text" };

export const QUICKLY = "-B -q -Dmaven.test.skip -Dmaven.javadoc.skip -Dgpg.skip";

export function withoutVersion(module: string): string {
  return module.split(":").slice(0, 2).join(":");
}

/** Where Maven keeps the versions of an artifact that it has fetched or built. A shell word. */
function localFolder(module: string): string {
  const [group, artifact] = module.split(":");
  return `"$HOME"/${quote(`.m2/repository/${group.replaceAll(".", "/")}/${artifact}`)}`;
}

/** A shell word for the version that Maven has. Its own plugins may have brought older ones. */
export function fetchedVersion(module: string): string {
  return `"$(basename "$(ls -dt ${localFolder(module)}/*/ | head -n 1)")"`;
}

/** The build publishes to the local repository, and the line asks for whatever version that gave. */
export const packJvm: Packer = (requests, { files }) => {
  const word = requests.flatMap(({ call }) => call.args).find(({ value }) => value.startsWith(ARTIFACT_FLAG));
  const build = files.has("pom.xml")
    ? `mvn ${QUICKLY} install`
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
