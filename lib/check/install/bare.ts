import type { RepositoryPlan } from "../../plan/plan.ts";
import { Problem } from "../../problem.ts";
import type { Toolchain } from "../../repo/repository.ts";
import { prepared, withSession } from "../../session/use.ts";
import { quote } from "../../shell/quote.ts";
import type { Base } from "../../machine/base.ts";
import type { RunContext } from "../../machine/context.ts";
import { arrange, commitTree, exports, installPackages, provision, treeFolder } from "../../machine/provision.ts";
import { needsGit } from "./install_lines.ts";
import { writeFile } from "../files.ts";
import { hideHostCopies } from "./programs.ts";
import { provideCommonPrograms } from "../../machine/common_programs.ts";

/** A machine with the repository and no install. `state` says why there is none. */
export async function bareBase(
  plan: RepositoryPlan,
  toolchain: Toolchain,
  state: Base["state"],
  run: RunContext,
): Promise<Base> {
  const { repository } = plan;
  const image = await run.image(toolchain, repository);
  const { clean, installs } = run.opened!.guarantees;
  const open = (network: boolean) =>
    prepared(run.engine.openSession(image, network), async (session) => {
      await provision(session, repository, run);
      if (needsGit(plan)) await commitTree(session, repository, run);
      await installPackages(session, repository.config.examples.packages, run);
      await provideCommonPrograms(session, plan, run);
      if (!clean && installs) await hideHostCopies(session, plan);
    });
  const base = { open, image: image.name, toolchain, state, programs: [], staysInFolder: false };
  return await frozen(base, run.hasNetwork("install"), `${repository.name}: ${toolchain} container`, run);
}

/** The base after the config's `setup` lines. */
export async function withSetup(base: Base, plan: RepositoryPlan, run: RunContext): Promise<Base> {
  const { repository } = plan;
  const { setup, fixtures, env } = repository.config.examples;
  if (setup.length === 0) return base;
  const open = (network: boolean) =>
    prepared(base.open(network), async (session) => {
      const ended = (await session.ask("pwd")).stdout.trim();
      await arrange(
        session,
        [...exports({ ...env, ...run.options.env }), `cd ${quote(base.tree ?? treeFolder(session, repository))}`].join(
          "\n",
        ),
      );
      for (const { path, contents } of fixtures) await writeFile(session, path, contents);
      for (const line of setup) {
        const { code, end, output } = await session.run(line, {
          timeoutSeconds: run.options.installTimeoutSeconds,
          background: "never",
        });
        // Where the install did not work, neither need the lines that follow it.
        if ((code !== 0 || end !== "exited") && (base.state === "passed" || base.state === "none")) {
          const how = end === "timeout" ? "timed out" : `exited ${code}`;
          throw new Problem(
            "bad-config",
            `The setup line \`${line}\` ${how}: ${output.trim().slice(-300)}; correct it in .kibble.yml`,
            { doc: ".kibble.yml" },
          );
        }
      }
      if ((await session.jobs()).some(({ running }) => running)) {
        run.warnings.add(
          "A setup line leaves a process running, which will not last; list it under services in .kibble.yml",
        );
      }
      await arrange(session, `cd ${quote(ended)}`);
    });
  return await frozen(
    { ...base, open },
    run.hasNetwork("install"),
    `${repository.name}: setup after ${base.install?.cmd ?? base.toolchain}`,
    run,
  );
}

/** Does a base's preparation once. The host has no snapshots, so there each session does it again. */
async function frozen(base: Base, network: boolean, task: string, run: RunContext): Promise<Base> {
  if (!run.opened!.guarantees.installs) return base;
  const snapshot = await run.schedule(task, () => withSession(base.open(network), (session) => session.snapshot()));
  return { ...base, open: run.openerOf(snapshot) };
}
