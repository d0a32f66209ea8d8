import type { Repository, Toolchain } from "../../repo/repository.ts";
import type { Install, PlannedLine, RepositoryPlan } from "../plan.ts";
import { describeProject } from "../project.ts";
import { packGo } from "./checkout_go.ts";
import { launchingInstalled } from "./checkout_launchers.ts";
import { packNode } from "./checkout_node.ts";
import type { Packer, Packing } from "./checkout_packer.ts";
import { packPython } from "./checkout_python.ts";
import { packRust } from "./checkout_rust.ts";
import { fetchOf } from "./mod.ts";

const PACKERS: Partial<Record<Toolchain, Packer>> = { go: packGo, rust: packRust, node: packNode, python: packPython };

/** A package install that gets the working tree's package. Its lines read as documented, and `run` what they must. */
export interface PackedInstall extends Install {
  readonly packing: Packing;
}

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
      lines: step.lines.map((line) => launchingInstalled(line, plan.repository)),
    })),
  }));
  return { ...plan, documents };
}

export function packed(install: Install, repository: Repository): Install | PackedInstall {
  const packer = PACKERS[install.toolchain];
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
