import type { Install } from "../../plan/plan.ts";
import { packageKey } from "../../repo/package_key.ts";
import { type Diagnosis, skipped } from "../case.ts";

/** A reader may have run `pip install tool[yaml]` as well, but a session starts from one install. */
export const missingExtra: Diagnosis = ({ complaint, setting: { plan, startedFrom } }) => {
  if (!startedFrom) return undefined;
  const present = extrasOf(startedFrom);
  const module = complaint.match(/No module named '?(\w+)/)?.[1];
  const isOwn = plan.repository.manifests.some(({ name = "" }) => packageKey(name) === packageKey(module ?? "/"));
  const words = new Set(/\binstall/i.test(complaint) ? complaint.toLowerCase().split(/[^\w-]+/) : []);
  const explains = (extra: string) => !present.includes(extra) && (module && !isOwn || words.has(extra));
  const install = plan.documents.flatMap(({ installs }) => installs).find((one) => extrasOf(one).some(explains));
  return install && skipped("missing-tool", `it may need the extras that ${install.doc}:${install.line} installs`);
};

function extrasOf({ modules }: Install): string[] {
  return modules.flatMap((module) => module.toLowerCase().match(/\[(.*?)\]/)?.[1].match(/[\w.-]+/g) ?? []);
}
