import { jsonText } from "../../report/text.ts";
import { forbidsFallback, RUNTIME } from "../flags/check.ts";
import type { Command } from "../command.ts";
import { print, screenOf, write } from "../output.ts";
import { JSON_OUTPUT, STRICT } from "../flags/report.ts";

export const doctor: Command = {
  name: "doctor",
  help: "say which runtimes answer, what they enforce, and what to do if none does",
  flags: {
    "Output": [JSON_OUTPUT],
    "Sandbox": [RUNTIME, { ...STRICT, help: "allow no fallback to bubblewrap, as in a strict run" }],
  },
  async run(args) {
    const request = { choice: args.get(RUNTIME) ?? "auto", allowFallback: !args.get(STRICT) && !forbidsFallback(args) };
    const [{ surveyRuntimes }, { diagnose, doctorReport }] = await Promise.all([
      import("../../../runtimes/mod.ts"),
      import("../../report/doctor.ts"),
    ]);
    const diagnosis = diagnose(await surveyRuntimes(), request);
    if (args.get(JSON_OUTPUT)) await write(Deno.stdout, jsonText(diagnosis));
    else await print(Deno.stdout, doctorReport(diagnosis, screenOf(Deno.stdout)));
    return diagnosis.runtime ? 0 : 1;
  },
};
