import { tidyPath } from "../../shell/operands.ts";
import { type Diagnosis, skipped, suspected } from "../case.ts";

export const notExecutable: Diagnosis = ({ line, complaint, setting, ledger }) => {
  const folder = line.command.calls.find(({ program }) => complaint.includes(`${program}: Is a directory`));
  if (folder) {
    return skipped("reader-input", `${folder.program} is a folder here, so it stands for a program of the reader's`);
  }
  const call = line.command.calls.find(({ program }) =>
    program.includes("/") && complaint.includes(`${program}: Permission denied`)
  );
  if (!call) return undefined;
  const path = tidyPath(call.program);
  const shown = setting.document.steps.some((step) => step.files.some((file) => tidyPath(file.path) === path));
  if (shown && ledger.made.has(path)) {
    return skipped("reader-input", `${path} is a script that the reader saves and makes executable`);
  }
  return suspected(
    "not-executable",
    `${path} is not executable; commit it with its executable bit, or add a chmod +x`,
    {
      wants: { kind: "again", repaired: `chmod +x ${call.name!.text}; ${line.run}` },
    },
  );
};
