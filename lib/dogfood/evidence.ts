import { Buffer, isUtf8 } from "node:buffer";
import { join } from "node:path";
import { parseJson } from "../advisor/http.ts";
import { clip } from "../report/text.ts";
import type { Faults } from "./browsers/browser.ts";
import { FINDINGS_FILE, parseFindings } from "./triage/findings.ts";
import { type Mask, type Masks, maskValue } from "./mask.ts";
import type { Evidence } from "./sessions.ts";
import { namesIn, readText, writeStored, writeWhole } from "./stored.ts";

const MOST_FAULTS = 200;

/** Puts an attempt's folder in order once nothing writes to it any more, and says what it holds. */
export function keepEvidence(scope: string, faults: Faults | undefined, masks: Masks): Evidence {
  const steps = stepsIn(join(scope, "steps"), masks.known);
  const findings = parseFindings(readText(join(scope, FINDINGS_FILE)) ?? "")
    .map(({ severity, ...texts }) => ({ severity, ...maskValue(texts, masks.all) }));
  maskFolder(scope, masks.known);
  writeWhole(join(scope, "steps.ndjson"), steps.map((step) => `${JSON.stringify(step)}\n`).join(""));
  const [consoleErrors, failedRequests] = [faults?.consoleErrors, faults?.failedRequests].map((lines = []) =>
    [...new Set(lines)].slice(0, MOST_FAULTS).map((line) => clip(masks.all(line), 1000))
  );
  const screenshots = namesIn(join(scope, "screenshots")).map((name) => `screenshots/${name}`);
  const observed = { browserRead: faults !== undefined, consoleErrors, failedRequests, screenshots };
  writeStored(join(scope, "evidence.json"), observed);
  return { ...observed, steps: steps.length, findings };
}

/** Server errors and uncaught exceptions, which count whatever the driver says. */
export function errorsIn(faults: Faults | undefined): string[] {
  return [
    ...faults?.failedRequests.filter((line) => / => \[5\d\d\]/.test(line)) ?? [],
    ...faults?.consoleErrors.filter((line) => line.startsWith("Uncaught ")) ?? [],
  ].map((line) => line.split("\n")[0]);
}

/** A file that is not JSON is kept as text, so that every line of steps.ndjson parses. */
function stepsIn(folder: string, mask: Mask): unknown[] {
  return namesIn(folder).filter((name) => Deno.lstatSync(join(folder, name)).isFile)
    .sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => {
      const text = readText(join(folder, name))!;
      return maskValue(parseJson(text) ?? { file: name, text }, mask);
    });
}

/** A program may have written anything here. Links are not followed, since they can lead out of the folder. */
function maskFolder(folder: string, mask: Mask): void {
  for (const { name, isDirectory, isFile } of [...Deno.readDirSync(folder)]) {
    const path = join(folder, name);
    if (isDirectory) maskFolder(path, mask);
    const bytes = isFile && Deno.readFileSync(path);
    if (!bytes || !isUtf8(bytes)) continue;
    const text = Buffer.from(bytes).toString();
    const masked = mask(text);
    if (masked !== text) writeWhole(path, masked);
  }
}
