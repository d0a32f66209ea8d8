import { type Diagnosis, lineMatching, skipped } from "../case.ts";

const NEEDS_HISTORY =
  /unknown revision or path|bad revision|invalid (?:object name|reference|upstream)|Not a valid object name|Remote branch \S+ not found|did not match any file\(s\) known to git|No names found, cannot describe|No tags can describe|Needed a single revision|no tracking information|does not appear to be a git repository|not a git repository/i;

export const gitHistory: Diagnosis = ({ complaint, setting }) => {
  const said = lineMatching(complaint, NEEDS_HISTORY);
  if (said) return skipped("needs-git-history", `the sandbox has one commit of the repository: ${said}`);
  const { repository } = setting.plan;
  const submodules = [...(repository.read(".gitmodules") ?? "").matchAll(/^\s*path\s*=\s*(\S+)/gm)].map((match) =>
    match[1]
  );
  const empty = submodules.find((path) => !repository.folders.has(path) && complaint.includes(path.split("/").at(-1)!));
  if (empty) return skipped("needs-git-history", `the submodule ${empty} is not checked out in the working tree`);
};
