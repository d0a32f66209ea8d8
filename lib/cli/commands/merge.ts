import type { Command } from "../command.ts";
import { REPORT_FLAGS, STRICT } from "../flags/report.ts";

export const merge: Command = {
  name: "merge",
  help: "join the JSON reports of shards, and exit as one run would",
  operands: "<REPORT...>",
  flags: { "Reports": REPORT_FLAGS },
  async run(args) {
    const [{ mergeReports }, { reportSchema }, { readJsonFile }, { preparePublishing, publish }] = await Promise.all([
      import("../../report/merge.ts"),
      import("../../report/schema.ts"),
      import("../json_file.ts"),
      import("../publish.ts"),
    ]);
    const publishing = await preparePublishing(args);
    const files = args.operands.map((path) => ({ path, ...readJsonFile(path, reportSchema, "a kibble report") }));
    const parts = files.flatMap((file) => "value" in file ? { path: file.path, report: file.value } : []);
    const report = mergeReports(parts, files.flatMap((file) => "problem" in file ? file.problem : []));
    const runs = parts.map(({ report }) => report.run);
    const strict = args.get(STRICT) ?? runs.some((run) => run.strict);
    const coverage = runs.some((run) => run.narrowed) ? "lines" : "documents";
    return await publish(report, { ...publishing, strict }, { coverage });
  },
};
