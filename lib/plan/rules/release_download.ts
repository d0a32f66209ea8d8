import type { Command } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import type { Project } from "../project.ts";
import { isAboutInstalling } from "../prose.ts";
import { perBlock, type Rule } from "./rule.ts";

function downloadsProject(command: Command, project: Project): boolean {
  const urls = command.calls.filter((call) => /^(?:curl|wget)$/.test(call.program)).flatMap(operands);
  return urls.some((url) =>
    /\/(?:releases|archive|raw)\//.test(url) &&
    project.repository.identity.urls.some((home) => url.toLowerCase().includes(`${home}/`))
  );
}

const firstDownload = perBlock(({ siblings, block, project }) =>
  isAboutInstalling(block) || block.lines.some((line) => /\/releases\/|\/bin\b/.test(line))
    ? siblings.find((command) => downloadsProject(command, project))
    : undefined
);

/** A downloaded release would replace the tool under test, in the middle of its session. */
export const releaseDownload: Rule = (situation) => {
  const download = firstDownload(situation);
  if (!download || situation.command.calls.every((call) => call.program === "")) return undefined;
  return { reason: "alternative", detail: "installs a released download by hand" };
};
