import { clip } from "../report/text.ts";

export interface Verdict {
  readonly status: "pass" | "fail" | "error";
  readonly reason?: string;
}

/** Agents indent their text, and put a bullet, bold or backticks around it. */
const SENTINEL = /^[\s•*`]*DOGFOOD_RESULT:[\s*]*(.*)/s;

/** Reads the driver's last message. Only exactly one well-formed line gives a verdict. */
export function verdictIn(message: string): Verdict {
  const said = message.split("\n").flatMap((line) => line.match(SENTINEL)?.[1].trim() ?? []);
  if (said.length === 0) return { status: "error", reason: "no DOGFOOD_RESULT sentinel emitted" };
  if (said.length > 1) return { status: "error", reason: `${said.length} DOGFOOD_RESULT sentinels emitted, not one` };
  if (/^PASS[*`.]*$/.test(said[0])) return { status: "pass" };
  const failure = said[0].match(/^FAIL[\s*`]*(?:[-–—](.*))?$/s);
  if (failure) return { status: "fail", reason: failure[1]?.replace(/\*\*$/, "").trim() || "no reason was given" };
  return { status: "error", reason: `the DOGFOOD_RESULT sentinel is neither PASS nor FAIL: ${clip(said[0], 200)}` };
}
