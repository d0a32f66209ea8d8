import type { Finding, Status } from "../../judge/result.ts";
import { type HeldFinding, rerunCommand } from "../place.ts";
import { describeFix, fixLabel, groundsOf } from "../wording.ts";
import { type Markup, markup } from "./markup.ts";

/** The class that gives a status its colour. */
export function toneOf(status: Status): string {
  if (status === "PASS") return "passed";
  if (status === "SKIP") return "skipped";
  return status === "FAIL" || status === "ERROR" ? "failed" : "unsettled";
}

export function badge(status: Status): Markup {
  return markup`<span class="badge ${toneOf(status)}">${status}</span>`;
}

export function explanation({ detail, reason, baselined }: Finding): Markup {
  return markup`<p>${detail} <small>${reason}${baselined && ", in the baseline"}</small></p>`;
}

export function evidence({ diff, output }: Pick<Finding, "diff" | "output">): Markup | undefined {
  if (!diff) return output?.trim() ? markup`<pre>${output.trimEnd()}</pre>` : undefined;
  const lines = diff.trimEnd().split("\n").map((line) =>
    /^[-+]/.test(line) ? markup`<span class="${line[0] === "-" ? "failed" : "passed"}">${line}</span>\n` : `${line}\n`
  );
  return markup`<pre>${lines}</pre>`;
}

export function remedies(held: HeldFinding): Markup[] {
  const { fix, hint } = held.finding;
  const grounds = groundsOf(held.finding);
  const rerun = rerunCommand(held);
  return [
    grounds && markup`<p><b>${grounds.label}:</b> ${grounds.text}</p>`,
    fix && markup`<p><b>${fixLabel(fix)}:</b> ${describeFix(fix, held.finding.line)}</p>`,
    hint && markup`<p><b>hint:</b> ${hint}</p>`,
    rerun && markup`<p><b>rerun:</b> <code>${rerun}</code></p>`,
  ].filter((remedy) => typeof remedy === "object");
}
