import type { Repository } from "../../repo/repository.ts";
import type { Install, PlannedLine, RepositoryPlan } from "../plan.ts";
import { describeProject } from "../project.ts";
import type { Packing } from "../../ecosystems/packer.ts";
import { fetchOf } from "./mod.ts";
import { toolkitOf, TOOLKITS } from "../../ecosystems/toolkits.ts";

/** A package install that gets the working tree's package. Its lines read as documented, and `run` what they must. */
export type PackedInstall = Install & { readonly packing: Packing };

export function isPacked(install: Install): install is PackedInstall {
  return "packing" in install;
}

export function installsOwnPackage({ own, kind }: Install): boolean {
  return own && kind.endsWith("-install") && kind !== "script-install";
}

/** The plan for `--source checkout`. An install of something that no manifest here defines stays as it is. */
export function fromCheckout(plan: RepositoryPlan): RepositoryPlan {
  const documents = plan.documents.map((document) => ({
    ...document,
    installs: document.installs.map((install) => packed(install, plan.repository)),
    steps: document.steps.map((step) => ({
      ...step,
      lines: step.lines.map((line) =>
        TOOLKITS.reduce((line, toolkit) => toolkit.launchInstalled?.(line, plan.repository) ?? line, line)
      ),
    })),
  }));
  return { ...plan, documents };
}

export function packed<Kind extends Install>(install: Kind, repository: Repository): Kind {
  const packer = toolkitOf(install.toolchain).pack;
  const lead = install.lines.at(-1);
  if (!packer || !lead || !installsOwnPackage(install) || isPacked(install)) return install;
  const project = describeProject(repository, undefined);
  const requests = lead.command.calls.flatMap((call) => {
    const fetch = fetchOf({ ...lead.command, calls: [call] }, project);
    if (fetch?.toolchain !== install.toolchain) return [];
    const verb = call.args.findIndex(({ value }) => /^(?:install|i|in|add|get)$/.test(value));
    return { call, words: call.args.slice(verb + 1).filter(({ value }) => fetch.modules.includes(value)) };
  });
  const packing = packer(requests, repository, install);
  return packing ? { ...install, packing, lines: [...install.lines.slice(0, -1), swapped(lead, packing)] } : install;
}

function swapped(line: PlannedLine, { swaps }: Packing): PlannedLine {
  const run = [...swaps].sort(([one], [other]) => other.offset - one.offset).reduce(
    (text, [word, standIn]) => text.slice(0, word.offset) + standIn + text.slice(word.offset + word.text.length),
    line.command.text,
  );
  return { ...line, run };
}
