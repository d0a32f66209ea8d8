import { type Format, FORMATS } from "../../report/formats/mod.ts";
import { type Flag, nonEmpty, oneOf, toggle, UsageError } from "./flag.ts";

export interface ReportFile {
  readonly format: Format;
  readonly path: string;
}

export const DEFAULT_BASELINE = ".kibble-baseline.json";

const FORMAT_NAMES = FORMATS.map(({ name }) => name);

export const JSON_OUTPUT = toggle("json", "print one JSON object");
export const VERBOSE = toggle("verbose", "list every line, with its output or why it was skipped");
export const STRICT = toggle("strict", "also fail on TIMEOUT, SUSPECT, GAP, DRIFT and PASS-BUILD");
export const REPORT: Flag<ReportFile> = {
  name: "report",
  value: "FORMAT=FILE",
  help: `also write a report; repeats. Formats: ${FORMAT_NAMES.join(", ")}`,
  choices: FORMAT_NAMES.map((name) => `${name}=`),
  parse(text) {
    const [, name, path] = text.match(/^([^=]*)=(.+)$/s) ?? [];
    if (!path || path === "-") throw new UsageError(`"${text}" is not FORMAT=FILE, such as junit=kibble.xml`);
    return { format: FORMATS[FORMAT_NAMES.indexOf(oneOf(FORMAT_NAMES, name))], path };
  },
};
export const WEBHOOK: Flag<URL> = {
  name: "webhook",
  value: "URL",
  help: "POST the JSON report to this address",
  parse(text) {
    const url = URL.parse(text);
    // The address is not repeated: a webhook's path is often its secret.
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new UsageError("the address must start with http:// or https://");
    }
    return url;
  },
};
export const BASELINE: Flag<string> = {
  name: "baseline",
  value: "FILE",
  help: "fail only on findings that this file does not hold",
  parse: nonEmpty,
};
export const BASE: Flag<string> = {
  name: "base",
  value: "REF",
  help: "fail only on what has broken since this git ref",
  parse: nonEmpty,
};
export const MIN_VERIFIED: Flag<number> = {
  name: "min-verified",
  value: "PERCENT",
  help: "fail if a smaller share of the lines is verified",
  parse(text) {
    const percent = Number(text.match(/^\d+(?:\.\d+)?(?=%?$)/)?.[0]);
    if (!(percent <= 100)) throw new UsageError(`"${text}" is not a number from 0 to 100`);
    return percent;
  },
};
export const WRITE_BASELINE = toggle(
  "write-baseline",
  `record today's findings in that file (default ${DEFAULT_BASELINE})`,
);

/** They act on a run's results, so a mode that runs nothing refuses them. */
export const RESULT_FLAGS: readonly Flag[] = [REPORT, WEBHOOK, BASELINE, WRITE_BASELINE, MIN_VERIFIED];
export const REPORT_FLAGS: readonly Flag[] = [JSON_OUTPUT, VERBOSE, STRICT, ...RESULT_FLAGS];
