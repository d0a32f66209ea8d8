import { posix } from "node:path";
import type { Document } from "../../docs/document.ts";
import { nearest } from "../../repo/nearest.ts";
import { isImportable, isLookedUp } from "../../ecosystems/mod.ts";
import { hasRole } from "../../ecosystems/roles.ts";
import { packageKey } from "../../repo/package_key.ts";
import type { Command } from "../../shell/command.ts";
import { operands } from "../../shell/operands.ts";
import type { LinePlanner } from "../line.ts";
import type { DocumentedInstall, Install } from "../plan.ts";
import { callsProject, type Project } from "../project.ts";
import { isAboutInstalling, leadIn, sameSection } from "../prose.ts";
import { development, isKeptFromReaders } from "../rules/development.ts";
import { otherPlatform } from "../rules/other_platform.ts";
import { placeholder } from "../rules/placeholder.ts";
import type { Situation } from "../rules/rule.ts";
import { synopsis } from "../rules/synopsis.ts";
import { clonedUrl, kinship } from "./clone.ts";
import { declaredInstalls, inlineInstalls } from "./inline.ts";
import { fetchOf, stageOf, toolchainFor } from "./mod.ts";
import { debianNeeds, prerequisitesOf } from "./prerequisites.ts";
import { recipeFrom } from "./recipe.ts";

const RECIPE_RULES = [otherPlatform, synopsis, placeholder];
const ABOUT_CHECKOUT =
  /\b(?:clon(?:e|ed|ing)|check(?:ed)? ?out|from (?:the )?source|this repo\w*|sources?|build it)\b/i;

const DECLARED = "this line does what the block declares, and the registry in use has the package and its dependencies";

type Found = Pick<DocumentedInstall, "kind" | "modules" | "own" | "toolchain" | "standby"> & {
  readonly members: readonly Situation[];
};

export interface Surroundings {
  readonly document: Document;
  readonly folder: string;
  readonly project: Project;
  readonly planLine: LinePlanner;
}

/** A document's installs, and the commands that belong to them rather than to its examples. */
export function findInstalls(
  all: readonly Situation[],
  around: Surroundings,
): { installs: DocumentedInstall[]; taken: Set<Command> } {
  const { document, project, planLine } = around;
  const needs = debianNeeds(all, project);
  const calledPrograms = new Set(all.flatMap(({ command }) => command.calls.map((call) => call.program)));
  const usedAsCommand = all.some(({ command }) => command.calls.some((call) => callsProject(call, project.binaries)));
  const taken = new Set<Command>();
  const installs: DocumentedInstall[] = [];

  function add(lead: Situation, found: Found, assumptions?: readonly string[]): void {
    const isRecipe = found.kind === "git-clone" || found.kind === "checkout-build";
    const rules = isLookedUp(found) ? [placeholder] : isRecipe ? RECIPE_RULES : [...RECIPE_RULES, development];
    const lines = found.members.map((member) => ({ ...planLine(member, rules), ...assumptions && { assumptions } }));
    const vital = lines.filter((line) =>
      line.command === lead.command || line.skip?.reason !== "other-platform" && !/^(?:source|\.) /.test(line.run)
    );
    const skip = vital.find((line) => line.skip)?.skip;
    const packages = needs.filter(({ block }) =>
      isRecipe && block.line < found.members.at(-1)!.block.endLine || sameSection(block, lead.block) ||
      /require|prereq|dependenc/i.test(block.headings.at(-1) ?? "")
    ).flatMap((need) => need.packages);
    const { members, ...facts } = found;
    members.forEach(({ command }) => taken.add(command));
    installs.push({
      ...facts,
      doc: lead.block.doc,
      line: lead.command.line,
      cmd: lead.command.text,
      lines,
      packages: [...new Set(packages)],
      ...(skip && { skip }),
    });
  }

  function packageInstall(index: number, list: readonly Situation[]): Found | undefined {
    const lead = list[index];
    const fetch = fetchOf(lead.command, project);
    if (!fetch) return undefined;
    if (isLookedUp(fetch)) {
      const sources = list.slice(Math.max(0, index - 4), index).filter(({ command, block }) =>
        sameSection(block, lead.block) &&
        command.calls.some((call) => hasRole("addsSource", call))
      );
      return fetch.own ? { ...fetch, members: [...sources, lead] } : undefined;
    }
    // A repository with no package of its own is a tutorial, and what it installs and then calls is its subject.
    const isSubject = project.repository.manifests.length === 0 && installs.length === 0 &&
      !/^(?:library|script)-install$/.test(fetch.kind) &&
      (isAboutInstalling(lead.block) || fetch.modules.some((module) => calledPrograms.has(module)));
    if (!fetch.own && !isSubject) return undefined;
    const isLibrary = isImportable(fetch) && !usedAsCommand &&
      project.repository.manifests.some((manifest) => manifest.toolchain === fetch.toolchain) &&
      project.repository.manifests.every((manifest) => manifest.binaries.length === 0);
    return {
      ...fetch,
      kind: isLibrary ? "library-install" : fetch.kind,
      members: [...prerequisitesOf(list, index, project), lead],
    };
  }

  function recipe(index: number): Found | undefined {
    const { command } = all[index];
    const url = clonedUrl(command);
    const kin = url === undefined ? undefined : kinship(url, project);
    if (url === undefined ? !stageOf(command) || fetchOf(command, project) : !kin) return undefined;
    const lines = recipeFrom(all, index, project);
    const commands = lines.map((line) => line.command);
    const installsForGood = commands.some((line) =>
      stageOf(line) === "install" && !/ -e |--editable| link\b| develop\b/.test(line.text)
    );
    if (isKeptFromReaders(all[index]) && !(url && installsForGood)) return undefined;
    const before = prerequisitesOf(all, index, project).filter((line) => !taken.has(line.command));
    if (url === undefined && !isLocalBuild(lines, before)) return undefined;
    return {
      kind: url === undefined ? "checkout-build" : "git-clone",
      modules: url === undefined ? [] : [url],
      own: kin !== "namesake",
      // A recipe that only clones and enters leaves the choice to what the page goes on to run.
      toolchain: toolchainFor(
        commands.some(stageOf) ? commands : all.map(({ command }) => command),
        project.repository,
        around.folder,
      ),
      standby: url === undefined && installs.some(isUsableRecipe) || undefined,
      members: [...before, ...lines],
    };
  }

  /** A folder that is neither the repository's, nor its clone, nor one that the page makes. */
  function isForeignFolder(path: string): boolean {
    const name = posix.basename(path);
    return /^[\w-]+$/.test(name) && !nearest(name, [...project.repository.folders].map((one) => posix.basename(one))) &&
      ![...project.names].some((own) => packageKey(name).includes(own)) &&
      !all.some(({ command }) => command.text.includes(name) && !command.text.startsWith("cd "));
  }

  /** Tells building this project from a tutorial's building of the reader's own. */
  function isLocalBuild(lines: readonly Situation[], before: readonly Situation[]): boolean {
    const { block } = lines[0];
    const real = lines.filter(({ command }) => !/^(?:export|chmod|cp|mv|ln|git)$/.test(command.calls[0]?.program));
    const stages = real.map(({ command }) => stageOf(command));
    const scaffolds = before.some(({ command }) =>
      command.calls.some((call) => /^(?:init|new|mod)$/.test(operands(call)[0]))
    );
    const entersReaders = before.some(({ command }) =>
      command.calls.some((call) => call.program === "cd" && isForeignFolder(operands(call)[0] ?? ""))
    );
    const installsArchive = !stages.includes("build") &&
      lines.some(({ command }) => /\w\.(?:whl|tgz|tar\.gz|gem)\b/.test(command.text));
    const followsOtherWay = installsArchive ||
      block.lines.some((line) => /\b(?:curl|wget|tar|unzip|git clone) /.test(line));
    // One more way to build, under a heading of its own, is kept for when the first cannot be taken.
    const recipes = installs.filter(isUsableRecipe);
    const hasRecipe = recipes.length > 1 || recipes.length === 1 &&
        all.some((other) =>
          other.command.line === recipes[0].line && (sameSection(other.block, block) || recipes[0].kind === "git-clone")
        );
    if (
      scaffolds || entersReaders || followsOtherWay || hasRecipe ||
      !stages.some((stage) => stage === "build" || stage === "install")
    ) return false;
    const isFirstCommand = lines[0] === all[before.length];
    return isAboutInstalling(block) || ABOUT_CHECKOUT.test(leadIn(block)) ||
      isFirstCommand && stages.includes("install");
  }

  all.forEach((lead, index) => {
    const found = taken.has(lead.command) ? undefined : packageInstall(index, all) ?? recipe(index);
    if (found) add(lead, found);
  });
  for (const lead of inlineInstalls(document, project)) add(lead, packageInstall(0, [lead])!);
  for (const lead of declaredInstalls(document, project)) add(lead, packageInstall(0, [lead])!, [DECLARED]);
  return { installs: installs.sort((one, other) => one.line - other.line), taken };
}

function isUsableRecipe({ kind, skip }: Install): boolean {
  return !skip && (kind === "git-clone" || kind === "checkout-build");
}
