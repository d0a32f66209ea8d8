import { z } from "zod";
import { placeOf, type Project } from "../project.ts";
import { readStored, version, writeStored } from "../stored.ts";
import { dueRun, GRACE_MINUTES, type Slot } from "./slot.ts";

/** Takes the slot for this run, or says why the firing is dropped. Call it under the run's lock. */
export function claimSlot(project: Pick<Project, "root">, slot: Slot, now: Temporal.Instant): string | undefined {
  const due = dueRun(slot, now)?.toString();
  const name = `${slot.time} ${slot.zone}`;
  if (!due) return `this firing is stale: it is not within ${GRACE_MINUTES} minutes after ${name}`;
  const path = placeOf(project, "state", "slot.json");
  if (readStored(path, z.object({ version, last: z.string() }))?.last === due) return `the run of ${name} is done`;
  writeStored(path, { last: due });
}
