import { posix, relative, sep } from "node:path";
import { countRepositories } from "../judge/outcome.ts";
import type { Check, Finding, Report } from "../judge/result.ts";
import type { Repository } from "../repo/repository.ts";
import { quote } from "../shell/quote.ts";

export interface HeldFinding {
  readonly check: Check;
  readonly finding: Finding;
}

export function findingsOf(report: Report): HeldFinding[] {
  return report.checks.flatMap((check) => check.findings.map((finding) => ({ check, finding })));
}

/** A document's path from the user's folder. */
export function pathFromHere({ root = "" }: { readonly root?: string }, doc: string): string {
  return posix.join(root, doc);
}

/** `README.md:42` as seen from the user's folder, so that editors and terminals can open it. */
export function placeOf(check: Check, { doc, line }: { readonly doc?: string; readonly line?: number }): string {
  return doc ? pathFromHere(check, doc) + (line ? `:${line}` : "") : check.root || check.repo;
}

/** Forges want a path from the repository's root. With several repositories, each one's folder leads. */
export function forgePaths(report: Report): (check: Check, doc: string) => string {
  if (countRepositories(report.checks) === 1) return (_, doc) => doc;
  return ({ root, repo }, doc) => posix.join(root === undefined || /^(\.\.|\/|\w:)/.test(root) ? repo : root, doc);
}

/** The command that checks a finding again. Undefined when it is not about a document's contents. */
export function rerunCommand({ check, finding }: HeldFinding, flags: readonly string[] = []): string | undefined {
  if (!finding.doc || check.kind === "repository") return undefined;
  // An included file runs only as part of the document that includes it.
  const included = check.steps?.some((step) => step.doc === finding.doc) && check.doc !== finding.doc;
  const place = placeOf(check, included ? { doc: check.doc } : finding);
  return ["kibble", ...flags, quote(place.startsWith("-") ? `./${place}` : place)].join(" ");
}

/** A repository's path from the user's folder, as a check's `root` has it. */
export function rootFromHere({ root }: Repository): string {
  return relative(Deno.cwd(), root).replaceAll(sep, "/");
}
