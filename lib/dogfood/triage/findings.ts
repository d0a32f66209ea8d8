import { z } from "zod";
import { oneLine } from "../../report/text.ts";
import { FORMAT } from "../stored.ts";

export const FINDINGS_FILE = "dogfood_findings.md";
export const FINDINGS_HEADER = `<!-- dogfood-findings: ${FORMAT} -->\n`;

const severity = z.enum(["high", "medium", "low"]);

export const findingSchema = z.object({
  title: z.string().trim().min(1).describe("What is wrong, in one line"),
  severity: severity.default("medium"),
  url: z.string().default("").describe("Where it was seen"),
  details: z.string().default("").describe("The steps to see it again, what you expected and what happened"),
});

export type Finding = z.infer<typeof findingSchema>;

export function findingBlock({ title, severity, url, details }: Finding): string {
  // Details must not be able to start a block of their own.
  const body = details.trim().replace(/^(?=\\*## )/gm, "\\");
  return `\n## Finding: ${oneLine(title)}\n- severity: ${severity}\n- url: ${oneLine(url)}\n\n${body}\n`;
}

/** Drivers may write this file themselves, so a missing or odd field loses no finding. */
export function parseFindings(text: string): Finding[] {
  return text.split(/^## Finding:/im).slice(1).map((block) => {
    const [title, ...rest] = block.split("\n");
    const lines = rest.join("\n").trim().split("\n");
    const fields = new Map<string, string>();
    for (let field; (field = lines[0]?.match(/^- (severity|url):(.*)/i)) && !fields.has(field[1].toLowerCase());) {
      fields.set(field[1].toLowerCase(), field[2].trim());
      lines.shift();
    }
    return {
      title: title.trim() || "Untitled",
      severity: severity.catch("medium").parse(fields.get("severity")?.toLowerCase()),
      url: fields.get("url") ?? "",
      details: lines.join("\n").trim().replace(/^\\(?=\\*## )/gm, ""),
    };
  });
}
