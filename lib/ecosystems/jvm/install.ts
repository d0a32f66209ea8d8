import type { Block } from "../../docs/document.ts";
import type { Project } from "../../plan/project.ts";
import type { Call } from "../../shell/command.ts";
import { type Fetch, isOwnPackage, wordsOf } from "../ecosystem.ts";
import { xmlField } from "../xml_field.ts";

export const ARTIFACT_FLAG = "-Dartifact=";
const IN_MAVEN = /<dependency>([^]{0,1000}?)<\/dependency>/g;
const IN_GRADLE = /^[ \t]*(?:\w*[iI]mplementation|api|compile) ?\(?["']([\w.-]+):([\w.-]+)(?::([^"':@\n]*))?["']/gm;

export function fetches(call: Call, project: Project): Fetch | undefined {
  const words = wordsOf(call);
  const module = words.find((word) => word.startsWith(ARTIFACT_FLAG))?.slice(ARTIFACT_FLAG.length);
  if (call.program !== "mvn" || !words.includes("dependency:get") || !module) return undefined;
  const artifact = module.split(":")[1] ?? "";
  // A library of several modules or platforms calls its main one so.
  const own = [artifact, artifact.replace(/-(?:jvm|core|api)$/, "")].some((name) => isOwnPackage(name, project));
  return { kind: "library-install", modules: [module], own };
}

export function addsAs({ lines, before, after }: Block): { text: string; row: number }[] {
  const text = lines.join("\n").replace(/<!--[^]{0,2000}?-->/g, (comment) => comment.replace(/.+/g, ""));
  // What follows a repository of the page's choosing is not on Maven Central.
  if (/<repository>|\bmaven ?[({]/.test(text) || /jitpack/i.test(`${before} ${after}`)) return [];
  const inMaven = [...text.matchAll(IN_MAVEN)].filter(([, entry]) => !/<(?:type|classifier)>/.test(entry))
    .map(({ 1: entry, index }) => ({
      index: index + "<dependency>".length + Math.max(0, entry.search(/<version>/)),
      parts: ["groupId", "artifactId", "version"].map((name) => xmlField(entry, name)),
    }));
  const inGradle = [...text.matchAll(IN_GRADLE)].map((match) => ({ index: match.index, parts: match.slice(1) }));
  return [...inMaven, ...inGradle].flatMap(({ index, parts: [group = "", artifact = "", written = ""] }) => {
    if (!/^[\w.-]+:[\w.-]+$/.test(`${group}:${artifact}`) || written.endsWith("SNAPSHOT")) return [];
    // A version such as `x.y.z` or `${version}` is for the reader to choose.
    const version = /^\d+(?:[.-](?![xyz]\b)\w+)*$/i.test(written) ? written : "RELEASE";
    const row = text.slice(0, index).split("\n").length - 1;
    return { text: `mvn -B -q dependency:get ${ARTIFACT_FLAG}${group}:${artifact}:${version}`, row };
  });
}
