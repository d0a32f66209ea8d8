import type { Finding, Status } from "../../judge/result.ts";
import { type HeldFinding, rerunCommand } from "../place.ts";
import { describeFix, fixLabel, groundsOf } from "../wording.ts";
import { type Markup, markup } from "./markup.ts";

const LINES_IN_VIEW = 8;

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
  if (!diff) return output?.trim() ? folded(output.trimEnd().split("\n")) : undefined;
  const lines = diff.trimEnd().split("\n").map((line) =>
    /^[-+]/.test(line) ? markup`<span class="${line[0] === "-" ? "failed" : "passed"}">${line}</span>\n` : `${line}\n`
  );
  return markup`<pre>${lines}</pre>`;
}

/** The end stays in view, since that is where a program says what went wrong. */
function folded(lines: readonly string[]): Markup {
  if (lines.length <= 2 * LINES_IN_VIEW) return markup`<pre>${lines.join("\n")}</pre>`;
  const earlier = lines.slice(0, -LINES_IN_VIEW);
  return markup`<details class="earlier"><summary>${earlier.length} earlier lines</summary><pre>${
    earlier.join("\n")
  }</pre></details>
<pre>${lines.slice(-LINES_IN_VIEW).join("\n")}</pre>`;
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
