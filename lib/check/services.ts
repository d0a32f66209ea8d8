/** The `service` checks: whether each service of `.kibble.yml` starts. A broken one is then reported once, not on every page. */
import { mapLines } from "../plan/map_lines.ts";
import type { Check } from "../judge/result.ts";
import { type RunContext, secondsSince } from "../machine/context.ts";
import type { DocumentPlan } from "../plan/plan.ts";
import type { Repository } from "../repo/repository.ts";
import { withSession } from "../session/use.ts";
import { errorCheck } from "./errors.ts";
import { NO_ENGINE } from "./example/services.ts";

/** They start in order, since one may need those before it. The first that fails is the last one reported. */
export async function checkServices(repository: Repository, run: RunContext): Promise<Check[]> {
  const configured = Object.entries(repository.config.services ?? {});
  if (configured.length === 0) return [];
  const about = { repo: repository.name, kind: "service", doc: ".kibble.yml" } as const;
  const checks: Check[] = [];
  try {
    if (!(await run.engine.runtime()).guarantees.clean) {
      const detail = "services need Docker, Podman or nerdctl";
      return [{ ...about, status: "SKIP", reason: NO_ENGINE.reason, detail, seconds: 0, findings: [] }];
    }
    const { Services } = await import("../services/mod.ts");
    const image = await run.image("base", repository);
    await run.schedule(
      `${repository.name}: services`,
      () =>
        withSession(run.engine.openSession(image, run.hasNetwork("example")), async (session) => {
          const services = new Services(session, run, { image, configured: {}, databases: [] });
          try {
            await services.resume();
            for (const [name, service] of configured) {
              const start = performance.now();
              await services.add(name, service);
              const [detail, seconds] = [`${name} is ready`, secondsSince(start)];
              checks.push({ ...about, status: "PASS", image: service.image, detail, seconds, findings: [] });
            }
          } finally {
            await services.close();
          }
        }),
    );
  } catch (error) {
    checks.push(errorCheck(error, { ...about, image: configured[checks.length]?.[1].image }));
  }
  return checks;
}

/** With a service missing, a page's failures would say nothing about the page. */
export function afterServices(document: DocumentPlan, checks: readonly Check[]): DocumentPlan {
  if (!checks.some(({ status }) => status === "ERROR")) return document;
  const skip = {
    reason: "depends-on-failed",
    detail: "it needs the services of .kibble.yml, and one did not start",
  } as const;
  return { ...document, steps: mapLines(document.steps, (line) => ({ ...line, skip: line.skip ?? skip })) };
}
