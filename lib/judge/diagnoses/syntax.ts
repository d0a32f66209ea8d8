import { type Diagnosis, failed } from "../case.ts";

export const syntax: Diagnosis = ({ breakage, complaint, line }) => {
  if (breakage.reason !== "syntax") return undefined;
  const why = line.command.syntaxError ?? complaint.trim().split("\n")[0].replace(/^.*line \d+: /, "");
  return failed("syntax", "syntax", `bash cannot parse it: ${why}`);
};
