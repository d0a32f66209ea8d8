import type { RepositoryPlan } from "../plan.ts";

export function narrowToLanguages(plan: RepositoryPlan, _languages: readonly string[]): RepositoryPlan {
  return plan;
}
