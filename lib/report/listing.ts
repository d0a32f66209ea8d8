/** How `kibble scan` and `--verbose` list a document's lines. */
import type { Reason } from "../plan/reasons.ts";
import { overruleFor } from "./overrule.ts";
import type { Paint } from "./paint.ts";
import { clip, count, oneLine } from "./text.ts";

interface ListedLine {
  readonly line: number;
  /** Painted, and padded to `labelWidth`. */
  readonly label: string;
  readonly cmd: string;
  readonly aside?: string;
}

export interface Listing {
  line(listed: ListedLine): string;
  /** Text under a line's command. */
  under(text: string): string;
  skip(reason: Reason | undefined, detail: string | undefined): string[];
}

export function listing(paint: Paint, labelWidth: number): Listing {
  const under = (text: string) => " ".repeat(9 + labelWidth + 2) + text;
  return {
    under,
    line({ line, label, cmd, aside }) {
      const [first, ...rest] = cmd.trimEnd().split("\n");
      const asides = [rest.length > 0 && `+${count(rest.length, "line")}`, aside && oneLine(aside)].filter(Boolean);
      const after = asides.length > 0 ? `  ${paint(`(${asides.join(", ")})`, "dim")}` : "";
      return `${paint(`${line || ""}`.padStart(7), "dim")}  ${label}  ${clip(oneLine(first), 160)}${after}`;
    },
    skip: (reason, detail) => [
      under(`${paint(`[${oneLine(reason ?? "unverified")}]`, "yellow")} ${oneLine(detail ?? "")}`.trimEnd()),
      under(paint(`to run it: ${overruleFor(reason)}`, "dim")),
    ],
  };
}
