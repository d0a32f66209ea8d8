import type { Step } from "../../plan/plan.ts";
import { callsEngine, databasesOf } from "../../plan/services.ts";
import type { Services } from "../../services/mod.ts";
import type { Session } from "../../session/session.ts";
import type { Replay } from "./replay.ts";

export const NO_ENGINE = { reason: "missing-tool", detail: "its containers need Docker, Podman or nerdctl" } as const;

/** What these steps need beside their session, not yet started. Most pages need nothing, and load none of that code. */
export async function servicesFor(
  session: Session,
  job: Replay,
  steps: readonly Step[],
): Promise<Services | undefined> {
  const { run, plan: { repository }, document, base } = job;
  const configured = repository.config.services ?? {};
  const hasContainers = Object.keys(configured).length > 0 ||
    steps.some(({ lines }) => lines.some(({ command, skip }) => !skip && callsEngine(command)));
  const databases = repository.config.services ? [] : databasesOf(document);
  if (!hasContainers && databases.length === 0) return undefined;
  if (!run.opened!.guarantees.clean) {
    if (repository.config.services) {
      run.warnings.add("The services in .kibble.yml need Docker, Podman or nerdctl, and were not started");
    }
    return undefined;
  }
  const { Services } = await import("../../services/mod.ts");
  const image = hasContainers ? await run.image(base.toolchain, repository) : undefined;
  return new Services(session, run, { image, configured, databases });
}
