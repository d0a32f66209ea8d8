import type { Check } from "../judge/result.ts";
import { placeOf } from "../report/place.ts";

/** The ERROR of a path that could not be planned, for where there is no report to hold it. */
export function errorFrom(check: Check): Error {
  const [finding] = check.findings;
  return new Error(finding.doc ? `${placeOf(check, finding)}: ${finding.detail}` : finding.detail);
}
