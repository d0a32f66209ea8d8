import { styleText } from "node:util";
import type { Status } from "../judge/result.ts";

type Ink = "bold" | "dim" | "red" | "green" | "yellow" | "magenta" | "cyan";
export type Paint = (text: string, ...inks: Ink[]) => string;

export const PLAIN: Paint = (text) => text;
export const COLOURED: Paint = (text, ...inks) => text && styleText(inks, text, { validateStream: false });

/** Where text is shown. `columns` is set for a terminal. */
export interface Screen {
  readonly paint: Paint;
  readonly columns?: number;
}

export const STATUS_INKS: Readonly<Record<Status, Ink>> = {
  "ERROR": "magenta",
  "FAIL": "red",
  "TIMEOUT": "yellow",
  "SUSPECT": "yellow",
  "GAP": "yellow",
  "DRIFT": "yellow",
  "PASS-BUILD": "yellow",
  "PASS": "green",
  "SKIP": "dim",
};

export function paintStatus(paint: Paint, status: Status, width = 0): string {
  const label = status === "SKIP" ? paint(status, "dim") : paint(status, STATUS_INKS[status], "bold");
  return label + " ".repeat(Math.max(0, width - status.length));
}
