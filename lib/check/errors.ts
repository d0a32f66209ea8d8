import { RuntimeError } from "../../runtimes/runtime.ts";
import type { Check } from "../judge/result.ts";
import { Problem } from "../problem.ts";

/** The ERROR for a check that kibble could not carry out. */
export function errorCheck(error: unknown, about: Pick<Check, "repo" | "kind" | "doc" | "line" | "image">): Check {
  const reason = error instanceof Problem ? error.reason : error instanceof RuntimeError ? "runtime" : "internal";
  const message = error instanceof Error ? error.message : String(error);
  const detail = reason === "internal" ? `${message}; this is a fault in kibble, so please report it` : message;
  const place = error instanceof Problem && error.place ? error.place : { doc: about.doc, line: about.line };
  return { ...about, status: "ERROR", seconds: 0, detail, findings: [{ status: "ERROR", ...place, reason, detail }] };
}
