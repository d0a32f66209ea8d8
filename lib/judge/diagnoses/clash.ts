import { type Diagnosis, lineMatching, skipped } from "../case.ts";

/** Independent examples share one session here, where a reader would try only one of them. */
export const clash: Diagnosis = ({ complaint, setting, ledger, line }) => {
  if (!line.command.calls.some((call) => ledger.programs.has(call.program))) return undefined;
  const said = lineMatching(
    complaint,
    /already exists|file exists|\bEEXIST\b|already initiali[sz]ed|UNIQUE constraint|duplicate (?:column|key)/i,
  );
  return said && setting.install !== "installing"
    ? skipped("alternative", `an earlier example made this already: ${said}`)
    : undefined;
};
