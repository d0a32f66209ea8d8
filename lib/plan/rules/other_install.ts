import { hasRole } from "../../ecosystems/roles.ts";
import { clonedUrl } from "../installs/clone.ts";
import { fetchOf, stageOf } from "../installs/mod.ts";
import { callsProject } from "../project.ts";
import { isAboutInstalling } from "../prose.ts";
import { perBlock, type Rule } from "./rule.ts";

const buildsOnly = perBlock(({ siblings, block, project }) =>
  isAboutInstalling(block) &&
  !siblings.some((command) =>
    clonedUrl(command) || command.calls.some((call) => callsProject(call, project.binaries))
  ) &&
  siblings.some((command) =>
    !/^(?:export|chmod|cp|ln|mv)\b/.test(command.text) && /^(?:build|install)$/.test(stageOf(command) ?? "")
  )
);

/** The installs proper have been taken out by now. What is left are variants of the build, and installers of toolchains. */
export const otherInstall: Rule = (situation) => {
  const { command, project } = situation;
  if (command.calls.every((call) => call.program === "")) return undefined;
  if (buildsOnly(situation)) return { reason: "alternative", detail: "another way to build the project" };
  const installsToolchain = command.calls.some((call) => hasRole("installsToolchain", call));
  if (installsToolchain || fetchOf(command, project)?.kind === "script-install") {
    return { reason: "other-platform", detail: "it installs a toolchain or another tool on the reader's machine" };
  }
};
