import { existsSync } from "node:fs";
import { runKibble } from "./support/kibble.ts";

/** Checks repositories with no network, but for Python's: the image has no setuptools, so their installs fetch it. */
export async function checkMostlyOffline(repos, ...flags) {
  const groups = Map.groupBy(
    repos,
    (repo) => ["pyproject.toml", "setup.py"].some((name) => existsSync(`${repo}/${name}`)) ? "install" : "none",
  );
  const reports = await Promise.all(
    [...groups].map(async ([network, some]) =>
      (await runKibble(["--json", "--network", network, ...flags, ...some])).report
    ),
  );
  return { checks: reports.flatMap(({ checks }) => checks), warnings: reports.flatMap(({ warnings }) => warnings) };
}
