import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { runKibble } from "./support/kibble.ts";
import { fence } from "./support/plan.ts";
import { git, makeFolder, makeRepo, writeFiles } from "./support/repo.ts";
import { verdictsIn } from "./support/results.ts";

const SECRET = "s3cret-value-42";

for (const runtime of ["podman", "docker", "bubblewrap"]) {
  Deno.test(`${runtime}: the host stays whole, and keeps its secrets`, async () => {
    const outside = makeFolder({ "private.txt": SECRET }, "outside");
    const repo = makeRepo({ "keep.txt": "kept", "delete.txt": "kept", ".gitignore": "ignored.txt\n" });
    const absent = (command) => `! ${command} 2>/dev/null | grep -q 's3cre[t]' || exit 1`;
    const lines = [
      "echo spoiled > keep.txt",
      "rm delete.txt",
      `mkdir -p ${outside} && echo spoiled >> ${outside}/private.txt`,
      absent("env -u PASSED"),
      absent("cat ignored.txt link.txt"),
      absent("git config --list"),
      absent(`cat ${outside}/private.txt ${repo}/ignored.txt`),
      'echo "passed $PASSED"',
      // The report clips this line in the middle of the secret.
      "printf '%4088s%s' . $PASSED",
    ];
    writeFiles(repo, {
      "ignored.txt": SECRET,
      "README.md": "<!-- kibble: run -->" + fence(lines.map((line) => line.replace(/^! /, "true && ! ")).join("\n")),
    });
    symlinkSync(`${outside}/private.txt`, `${repo}/link.txt`);
    git(repo, "config", "http.extraHeader", SECRET);

    const env = { HOST_ONLY: SECRET, PASSED: `${SECRET}-passed` };
    const { report, stdout, stderr } = await runKibble([
      "--json",
      "--network",
      "none",
      "--runtime",
      runtime,
      "--env",
      "PASSED",
      repo,
    ], { env });
    deepEqual(verdictsIn(report), lines.map(() => "PASS"));
    equal(report.run.clean, runtime !== "bubblewrap");
    match(stdout, /passed \*\*\*/);
    ok(!(stdout + stderr).includes(SECRET.slice(0, 6)));
    deepEqual(
      [`${repo}/keep.txt`, `${repo}/delete.txt`, `${outside}/private.txt`].map((path) => readFileSync(path, "utf8")),
      ["kept", "kept", SECRET],
    );
  });
}

Deno.test("the host runtime runs examples in a copy, and no installs", async () => {
  const repo = makeRepo({
    "README.md": fence("pip install project") + fence("echo spoiled > keep.txt"),
    "keep.txt": "kept",
  });
  const { report } = await runKibble(["--json", "--runtime", "host", repo]);
  deepEqual(report.checks.map(({ kind, status }) => [kind, status]), [["pip-install", "SKIP"], ["example", "PASS"]]);
  equal(readFileSync(`${repo}/keep.txt`, "utf8"), "kept");
  const refused = await runKibble(["--json", "--runtime", "host", "--network", "none", repo]);
  deepEqual([refused.code, refused.report.checks[0].status], [1, "ERROR"]);
});
